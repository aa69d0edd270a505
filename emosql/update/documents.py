"""Adds, replaces and removes stored documents. Call it in a transaction."""

from collections.abc import Sequence
from dataclasses import dataclass

from emosql.engine.duck import DuckScope
from emosql.engine.statements import literal
from emosql.errors import EmosqlError, listed, quoted
from emosql.messages import note, progress
from emosql.public import views
from emosql.reading import Batch
from emosql.store import other_columns, sources
from emosql.store.database import TABLES, Store
from emosql.store.settings import Layout
from emosql.update import adoption, identity, offers

STORED = TABLES["stored"]


@dataclass(frozen=True)
class Outdated:
    """What a change has left behind."""

    model: bool = True
    counts_after: int | None = None  # documents with a higher number have no word counts yet
    counts_of_gone_texts: bool = False
    all_counts: bool = False
    column_types: bool = False  # the values that called for one may have gone


@dataclass(frozen=True)
class Merged:
    changes: str  # a relation, as changes.sql describes it
    outdated: Outdated
    returning_texts: int


def merge(store: Store, batch: Batch, earlier: Layout, force: bool = False) -> Merged:
    """`force` goes past the two rules of identity.py."""
    layout, files = store.settings.layout, batch.staging.sources
    last_doc = store.scope.value("coalesce(max(doc), 0)", "stored")
    gave_way = adoption.adopt_ids(store, earlier.id, force)

    progress("Storing documents")
    others = range(len(store.settings.others))
    scope = offers.with_offers(batch, bool(layout.id), len(others)).bind(stored=STORED)
    scope = _with_changes(scope, last_doc).given(
        other_columns=other_columns.stored(others),
        file_names=[sources.shared_name(file.name, store.path) for file in files],
    )
    rules, returning = identity.Rules(scope, batch.staging, bool(layout.id)), 0
    if not force:
        rules.refuse_unnamed_text()
    _check_new_documents(scope, batch, layout)
    if layout.id and not force and (last_doc or scope.value("count(*)", "repeated_ids")):
        rules.refuse_different()
    if last_doc or files[1:]:
        again = rules.with_returning_texts()
        if not force:
            rules.refuse_same(again)
        if not layout.id:
            revoted = "count(distinct text_hash) filter (other_votes)"
            returning = again.value(revoted, "returning_texts")

    changes = scope.relation("changes")
    [(replaced, rewritten, changed)] = store.engine.rows(
        "select count(*) filter (change = 'replaced'), count(*) filter (old_doc <> doc), "
        f"count(*) filter (change <> 'unchanged') from {changes}"
    )
    _write(scope, bool(replaced))
    outdated = Outdated(
        model=bool(gave_way or changed),
        counts_after=last_doc,
        counts_of_gone_texts=bool(gave_way or rewritten),
        column_types=bool(gave_way or replaced),
    )
    return Merged(changes, outdated, returning)


def _with_changes(scope: DuckScope, last_doc: int) -> DuckScope:
    if (
        last_doc
        or scope.value("count(*)", "repeated_ids")
        or scope.value("count(*) < max(row_id)", "input_rows")
    ):
        return scope.given(last_doc=last_doc).snapshot("changes")
    numbered = f"(select cast(row_id as integer) as doc, * from {scope.relation('offers')})"
    return scope.using(changes="first_changes").bind(numbered_offers=numbered)


def _check_new_documents(scope: DuckScope, batch: Batch, layout: Layout) -> None:
    """Only an update can do without the remembered text and date."""
    needed = [("text", "text_row is null", layout.text, "delete the row")]
    needed += (
        [("date", "not has_date", [layout.date], "pass --date '' for none")] if layout.date else []
    )
    for role, lacking, columns, remedy in needed:
        has_it = offers.files_with(batch, role)
        if all(has_it):
            continue
        new = scope.where("changes", f"change = 'added' and {lacking}")
        for row_id, id in scope.engine.rows(f"select row_id, id from {new} order by 1 limit 1"):
            raise EmosqlError(
                f"{batch.staging.place(row_id)}: no document has the id {quoted(id)}, and the file "
                f"has no column {listed(columns)} for the {role} of a new one. Name the right one "
                f"with --{role}, or {remedy}."
            )
        name = batch.staging.sources[has_it.index(False)].name
        note(f"{name} has no column {listed(columns)}, so its documents keep their {role}.")


def _write(scope: DuckScope, replaces: bool) -> None:
    if replaces:
        scope = scope.snapshot("outgoing")
        scope.engine.run(
            f"delete from {STORED} where doc in "
            f"(select old_doc from {scope.relation('changes')} where change = 'replaced')"
        )
    else:
        scope = scope.bind(outgoing=scope.where("stored", "false"))
    scope.engine.append(STORED, scope.select("arrivals"))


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
