"""Adds, replaces and removes stored documents. Call it in a transaction."""

from collections.abc import Sequence
from dataclasses import dataclass

from emosql.engine.duck import DuckScope
from emosql.engine.statements import Sql, items, literal
from emosql.errors import EmosqlError, listed
from emosql.messages import note, progress
from emosql.public import views
from emosql.reading import Batch
from emosql.store import other_columns
from emosql.store.database import TABLES, Store
from emosql.store.settings import Layout, name_key

STORED = TABLES["stored"]


@dataclass(frozen=True)
class Merged:
    changes: str  # a table, as changes.sql describes it
    last_doc: int  # documents with a higher number have no word counts yet
    texts_went: bool  # whether some word counts have lost their document
    changed: bool
    returning_texts: int


def merge(store: Store, batch: Batch, earlier: Layout) -> Merged:
    engine, layout = store.engine, store.settings.layout
    last_doc = store.scope.value("coalesce(max(doc), 0)", "stored")
    gave_way = _adopt_ids(store) if layout.id and not earlier.id else 0

    progress("Storing documents")
    scope = _with_changes(store, batch, last_doc)
    revisits = not layout.id and (last_doc or batch.staging.sources[1:])
    returning = scope.value("texts", "returning_texts") if revisits else 0
    changes = scope.relation("changes")
    engine.run(
        f"delete from {STORED} where doc in (select old_doc from {changes} where change = 'replaced')"
    )
    engine.append(STORED, scope.select("arrivals"))
    return Merged(
        changes,
        last_doc,
        texts_went=bool(gave_way or scope.value("count(*) filter (old_doc <> doc)", "changes")),
        changed=bool(gave_way or scope.value("count(*) filter (change <> 'unchanged')", "changes")),
        returning_texts=returning,
    )


def fingerprinting(batch: Batch) -> DuckScope:
    keys = sorted((name_key(batch.staging.others[n].name), n) for n in batch.staging.present)
    named = [f"{literal(key + '=')} || other_{number}" for key, number in keys]
    return batch.scope.given(named_others=items(named or ["null"]))


def _with_changes(store: Store, batch: Batch, last_doc: int) -> DuckScope:
    present = batch.staging.present
    same = [
        f"stored.other_{n} is not distinct from {f'input_rows.other_{n}' if n in present else 'null'}"
        for n in range(len(store.settings.others))
    ]
    scope = fingerprinting(batch).bind(stored=STORED)
    scope = scope.bind(ids=scope.relation("cells" if store.settings.layout.id else "hashed_ids"))
    return scope.given(
        last_doc=last_doc,
        same_others=Sql(" and ".join(same) or "true"),
        other_columns=other_columns.stored(present),
    ).snapshot("changes")


def _adopt_ids(store: Store) -> int:
    """When --id comes late, earlier documents take theirs from that column, or all would double."""
    key = name_key(store.settings.layout.id or "")
    for number, other in enumerate(store.settings.others):
        if name_key(other.name) == key and other.in_documents:
            column = f"other_{number}"
            store.engine.run(
                f"update {STORED} set id = {column}, {column} = null where {column} is not null"
            )
            [(merged,)] = store.engine.rows(
                f"delete from {STORED} where doc not in (select max(doc) from {STORED} group by id)"
            )
            note(
                f"Earlier documents now have their ids from the column {other.name}; "
                f"{merged:,} gave way to a later one with the same id."
            )
            return int(merged)
    return 0


def remove(store: Store, ids: Sequence[str], where: str | None) -> int:
    engine = store.engine
    if bool(ids) == bool(where):
        raise EmosqlError("Name the documents to remove either by id or with --where.")
    if where:
        doomed = f"from {views.ids_where(store, where)}"
    else:
        doomed = f"select unnest({literal(list(ids))})"
        if unknown := engine.rows(f"{doomed} except select id from {STORED}"):
            raise EmosqlError(
                f"No document has the id {listed(id for (id,) in unknown)}. Nothing was removed. "
                "The ids are in: select id from documents"
            )
    [(removed,)] = engine.rows(f"delete from {STORED} where id in ({doomed})")
    return int(removed)
