"""Changes the stored documents, and keeps everything that is computed from them current."""

from collections.abc import Sequence
from dataclasses import replace

from emosql.engine.duck import DuckScope
from emosql.errors import EmosqlError
from emosql.messages import progress
from emosql.model.learning import learn
from emosql.public import views
from emosql.reading import Batch
from emosql.store import other_columns
from emosql.store.database import TABLES, Store
from emosql.store.settings import Settings, Tokenizer
from emosql.text import tokenizing
from emosql.update import documents
from emosql.update.account import Account, account

STORED, COUNTS, LENGTHS, VOCABULARY = (
    TABLES[name] for name in ("stored", "counts", "lengths", "vocabulary")
)


def check_tokenizer(stored: Tokenizer, asked: Tokenizer) -> None:
    if asked != stored:
        raise EmosqlError(
            f"This database's tokenizer is {stored}, and the load asks for {asked}. Leave those "
            f"flags out, or change it first with: emosql build --tokenizer {asked}"
        )


def load(store: Store, settings: Settings, batch: Batch) -> Account:
    """Call it in a transaction."""
    staging = batch.staging
    before, read = store.settings, batch.scope.value("count(*)", "cells")
    if store.is_new:
        if not read:
            raise EmosqlError("The input has a header but no rows.")
        with_texts = batch.scope.bind(texts=batch.scope.relation("input_rows"))
        settings = replace(settings, tokenizer=tokenizing.settled(with_texts, settings.tokenizer))
    others = other_columns.marked(staging.others, staging.present, in_documents=True)
    store.start(replace(settings, emotions=list(batch.scope.emotions), others=others))
    merged = documents.merge(store, batch, before.layout)
    if merged.texts_went:
        store.engine.run(store.scope.select("forget_words"))
    _count_words(store, f"doc > {merged.last_doc}")
    if merged.changed or (settings.min_votes, settings.amplify) != (
        before.min_votes,
        before.amplify,
    ):
        relearn(store)
    views.refresh(store)
    return account(store, store.scope.bind(changes=merged.changes), read, merged.returning_texts)


def remove(store: Store, ids: Sequence[str], where: str | None) -> int:
    """Call it in a transaction. Says how many documents went."""
    removed = documents.remove(store, ids, where)
    if removed:
        store.engine.run(store.scope.select("forget_words"))
        relearn(store)
        views.refresh(store)
    return removed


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
        store_model(store, learn(store.scope, store.settings.tokenizer.pairs))


def store_model(store: Store, learned: DuckScope) -> None:
    progress("Storing the dictionaries")
    for name in ("model", "summary"):
        store.engine.run(f"create or replace table {TABLES[name]} as from {learned.relation(name)}")
