"""Changes the stored documents, and keeps everything that is computed from them current."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from emosql.engine.duck import DuckScope
from emosql.engine.scope import Engine, Scope
from emosql.engine.statements import Sql, items, literal
from emosql.errors import EmosqlError, listed
from emosql.messages import note, progress
from emosql.model.learning import learn
from emosql.public import views
from emosql.reading import Batch
from emosql.store import other_columns
from emosql.store.database import TABLES, Store
from emosql.store.settings import Settings, Tokenizer, name_key
from emosql.text import tokenizing

STORED, COUNTS, LENGTHS, VOCABULARY = (
    TABLES[name] for name in ("stored", "counts", "lengths", "vocabulary")
)


@dataclass(frozen=True)
class Account:
    """What became of a load's rows: read = added + replaced + unchanged + repeated."""

    read: int
    added: int
    replaced: int
    unchanged: int
    # Of those documents, the ones kept out of training, by reason.
    no_votes: int
    no_words: int
    under_min_votes: int
    under_five_votes: int  # learned from, but noisy
    shared_ids: int  # ids that two of the files have
    repeated: int  # rows whose id came again later in the input
    returning_texts: int  # without --id: texts that came back with other votes
    training_documents: int
    words: int


def account(store: Store, scope: Scope[Engine], read: int, returning_texts: int = 0) -> Account:
    """Given `changes`, `voted` and `lengths` in `scope`, on any engine."""
    [counts] = scope.rows("account")
    [corpus] = store.engine.rows(f"select training_documents, words from ({views.info(store)})")
    result = Account(*(read, *counts, read - sum(counts[:3]), returning_texts, *corpus))
    # A label is one vote by design, not a sign of noise.
    return replace(result, under_five_votes=0) if store.settings.layout.label else result


def check_tokenizer(stored: Tokenizer, asked: Tokenizer) -> None:
    if asked != stored:
        raise EmosqlError(
            f"This database's tokenizer is {stored}, and the load asks for {asked}. Leave those "
            f"flags out, or change it first with: emosql build --tokenizer {asked}"
        )


def load(store: Store, settings: Settings, batch: Batch) -> Account:
    """Call it in a transaction."""
    engine, staging = store.engine, batch.staging
    before, read = store.settings, batch.scope.value("count(*)", "cells")
    if store.is_new:
        if not read:
            raise EmosqlError("The input has a header but no rows.")
        with_texts = batch.scope.bind(texts=batch.scope.relation("input_rows"))
        settings = replace(settings, tokenizer=tokenizing.settled(with_texts, settings.tokenizer))
    others = other_columns.marked(staging.others, staging.present, in_documents=True)
    store.start(replace(settings, emotions=list(batch.scope.emotions), others=others))
    last_doc = store.scope.value("coalesce(max(doc), 0)", "stored")
    merged = _adopt_ids(store) if settings.layout.id and not before.layout.id else 0

    progress("Storing documents")
    scope = _with_changes(store, batch, last_doc)
    revisits = not settings.layout.id and (last_doc or staging.sources[1:])
    returning = scope.value("texts", "returning_texts") if revisits else 0
    changes = scope.relation("changes")
    engine.run(
        f"delete from {STORED} where doc in (select old_doc from {changes} where change = 'replaced')"
    )
    engine.append(STORED, scope.select("arrivals"))
    if merged or scope.value("count(*) filter (old_doc <> doc)", "changes"):
        store.engine.run(store.scope.select("forget_words"))
    _count_words(store, f"doc > {last_doc}")

    changed = merged or scope.value("count(*) filter (change <> 'unchanged')", "changes")
    if changed or (settings.min_votes, settings.amplify) != (before.min_votes, before.amplify):
        relearn(store)
    views.refresh(store)
    return account(store, store.scope.bind(changes=changes), read, returning)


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
    ).keep("changes")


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
    """Call it in a transaction. Says how many documents went."""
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
    if removed:
        store.engine.run(store.scope.select("forget_words"))
        relearn(store)
        views.refresh(store)
    return int(removed)


def build(store: Store, settings: Settings) -> None:
    """Call it in a transaction."""
    if (
        not store.settings.holds_documents
        and replace(store.settings, method=settings.method) == settings
    ):
        store.start(settings)  # the default method is only a name
        views.refresh(store)
        return
    store.require_documents("build")
    scope, before = store.scope, store.settings.tokenizer
    tokenizer = tokenizing.settled(scope.bind(texts=STORED), settings.tokenizer)
    store.start(replace(settings, tokenizer=tokenizer))
    if tokenizer != before or tokenizer.version != before.version:
        for table in (COUNTS, LENGTHS, VOCABULARY):
            store.engine.run(f"delete from {table}")
        _count_words(store, "true")
    relearn(store)
    views.refresh(store)


def _count_words(store: Store, which_documents: str) -> None:
    engine, scope = store.engine, store.scope
    scope = scope.bind(texts=scope.where("stored", which_documents))
    if not scope.value("count(*)", "texts"):
        return
    with engine.scratch():
        scope = tokenizing.find_terms(scope, store.settings.tokenizer)
        engine.append(VOCABULARY, scope.select("new_words"))
        scope = tokenizing.count_terms(scope)
        engine.append(COUNTS, f"from {scope.relation('counts')}")
        engine.append(LENGTHS, f"from {scope.relation('lengths')}")


def relearn(store: Store) -> None:
    """From all the stored counts: subtracting the old ones would leave rounding residue."""
    with store.engine.scratch():
        store_model(store, learn(store.scope.keep("training"), store.settings.tokenizer.pairs))


def store_model(store: Store, learned: DuckScope) -> None:
    progress("Storing the dictionaries")
    for name in ("model", "summary"):
        store.engine.run(f"create or replace table {TABLES[name]} as from {learned.relation(name)}")
