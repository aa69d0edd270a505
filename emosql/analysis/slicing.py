"""The --by column, as evaluate, trend and words take it and show it."""

from emosql.engine.duck import DuckScope
from emosql.engine.statements import Sql, identifier
from emosql.errors import EmosqlError, listed, quoted
from emosql.public import views
from emosql.store.database import Store
from emosql.store.settings import name_key

NO_SLICES = "(select 0 as doc, cast(null as varchar) as slice where false)"


def with_slice_named(scope: DuckScope, select: str, by: str | None) -> str:
    """The column `slice` takes the name of the --by column if that is free, or goes without one."""
    if by is None:
        return f"select * exclude (slice) from ({select})"
    taken = [name.lower() for name, _ in scope.engine.columns(f"({select})")]
    name = "slice" if by.lower() in taken else identifier(by)
    return f"select * rename (slice as {name}) from ({select})"


def column_named(store: Store, relation: str, by: str) -> str:
    columns = [name for name, _ in store.engine.columns(relation)]
    for name in columns:
        if name_key(name) == name_key(by):
            return identifier(name)
    raise EmosqlError(f"There is no column {quoted(by)} for --by. There are {listed(columns)}.")


def stored_slices(store: Store, by: str | None, required: bool = True) -> str:
    documents = views.view(store, "documents")
    try:
        column = Sql(column_named(store, documents, by)) if by else None
    except EmosqlError:
        if required:
            raise
        column = None
    if column is None:
        return NO_SLICES
    return (
        store.scope.bind(documents=documents)
        .given(column=column)
        .keep("stored_slices")
        .relation("stored_slices")
    )
