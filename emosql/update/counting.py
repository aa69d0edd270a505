"""Keeps the stored word counts in step with the documents and the tokenizer."""

from dataclasses import replace

from emosql.store.database import TABLES, Store
from emosql.text import tokenizing
from emosql.text.segmenters import library_version
from emosql.update import lexicon_words


def count_anew(store: Store) -> None:
    """Tokenizes all that is stored, with the tokenizer of the settings and today's rules."""
    for name in ("counts", "profiles", "vocabulary", "entry_words", "stored_segments"):
        store.engine.run(f"delete from {TABLES[name]}")
    tokenizer = store.settings.tokenizer
    store.settings = replace(
        store.settings,
        tokenizer=replace(tokenizer, version=library_version(tokenizer)),
        rules_version=tokenizing.RULES_VERSION,
    )
    store_stop_terms(store)
    count_after(store, 0)
    lexicon_words.store_words(store, store.settings.lexicons)


def count_after(store: Store, last_doc: int) -> None:
    """Tokenizes the documents with a higher number."""
    engine, scope = store.engine, store.scope.unbind("profiles")
    scope = scope.bind(texts=scope.where("stored", f"doc > {last_doc}"))
    if not scope.value("count(*)", "texts"):
        return
    with engine.scratch():
        scope = tokenizing.find_terms(scope, store.settings.tokenizer)
        if store.settings.tokenizer.stores_segments:
            engine.append(TABLES["stored_segments"], f"from {scope.relation('new_segments')}")
        engine.append(TABLES["vocabulary"], scope.select("new_words"))
        scope = tokenizing.count_terms(scope, into=TABLES["counts"])
        scope = scope.bind(counts=scope.where("counts", f"doc > {last_doc}"))
        if last_doc:  # a few more documents need few words hashed
            used = f"word_id in (select word_id from {scope.relation('counts')})"
            scope = scope.bind(vocabulary=scope.where("vocabulary", used))
        engine.append(TABLES["profiles"], scope.select("profiles"))


def store_stop_terms(store: Store) -> None:
    scope, tokenizer = store.scope, store.settings.tokenizer
    terms = scope.relation("stop_words")
    if tokenizer.stem:  # nothing else respells one
        scope = scope.bind(pieces=f"(select word as piece_id, word as piece from {terms})")
        terms = tokenizing.split_pieces(scope, tokenizer).relation("stop_spellings")
    store.engine.run(f"create or replace table {TABLES['stop_terms']} as from {terms}")
