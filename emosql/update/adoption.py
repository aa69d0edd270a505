"""When --id names a column that the stored documents have, they take their ids from it.

Otherwise every one of them would come again as a new document.
"""

from dataclasses import replace

from emosql.errors import counted, quoted
from emosql.messages import note
from emosql.store.database import TABLES, Store
from emosql.store.settings import OtherColumn, name_key
from emosql.update import identity

STORED = TABLES["stored"]


def adopt_ids(store: Store, earlier_id: str | None, force: bool) -> int:
    """Says how many documents gave way to a later one with the same id."""
    name = store.settings.layout.id
    if not name or name_key(name) == name_key(earlier_id or ""):
        return 0
    number = _number_of(store, name)
    if number is None or not store.scope.value(f"count(other_{number})", "stored"):
        return 0
    column = f"other_{number}"
    if not force:
        ids = (
            f"(select coalesce({column}, id) as id, doc as row_id, text, text_hash, "
            f"hash(source_file) as file_id from {STORED})"
        )
        identity.refuse_to_merge_different(store.scope.bind(ids=ids, row_texts=ids), name)
    keeping = f", other_{_column_for(store, earlier_id)} = id" if earlier_id else ""
    store.engine.run(
        f"update {STORED} set id = {column}, {column} = null{keeping} where {column} is not null"
    )
    [(merged,)] = store.engine.rows(
        f"delete from {STORED} where doc not in (select max(doc) from {STORED} group by id)"
    )
    note(
        f"Earlier documents now have their ids from the column {quoted(name)}; "
        f"{counted(merged, 'document')} gave way to a later one with the same id."
    )
    return int(merged)


def _number_of(store: Store, name: str) -> int | None:
    keys = [name_key(other.name) for other in store.settings.others]
    return keys.index(name_key(name)) if name_key(name) in keys else None


def _column_for(store: Store, earlier_id: str) -> int:
    """The ids that are given up become one of the other columns, so that nothing is lost."""
    others, number = list(store.settings.others), _number_of(store, earlier_id)
    if number is None:
        number = len(others)
        others.append(OtherColumn(earlier_id))
    others[number] = replace(others[number], type="VARCHAR", in_documents=True)
    store.add_columns(others)
    return number
