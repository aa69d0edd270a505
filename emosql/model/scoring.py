"""Runs sql/model/score/: predictions and their explanations."""

from collections.abc import Sequence

from emosql.engine.duck import DuckScope
from emosql.engine.scope import S
from emosql.engine.statements import Sql, items, literal
from emosql.errors import EmosqlError, counted, require_choice
from emosql.messages import note, progress
from emosql.reading import Batch
from emosql.store import other_columns
from emosql.store.database import Store
from emosql.store.settings import (
    METHODS,
    MOST_DOCUMENT_BYTES,
    MOST_DOCUMENT_MB,
    Settings,
    Tokenizer,
)
from emosql.text import tokenizing

IDFS = ("training", "batch")
PREDICTED_COLUMNS = ("id", "dominant", "distinctive", "coverage")


def checked_method(settings: Settings, method: str | None, idf: str = "training") -> str:
    method = method or settings.method
    require_choice("method", method, METHODS)
    require_choice("--idf", idf, IDFS)
    if idf == "batch" and method != "tfidf":
        raise EmosqlError(f"--idf batch goes with --method tfidf, not {method}.")
    return method


def with_method(scope: S, method: str, idf: str = "training") -> S:
    """Readies the scoring files for `counts` and `lengths` of the documents to score."""
    known = scope.relation("model")
    if idf == "batch" and method == "tfidf":
        batch = scope.bind(
            training=scope.relation("lengths"),
            corpus=f"(select count(*) as documents from {scope.relation('lengths')} as lengths)",
        )
        known = batch.bind(frequencies=f"({batch.select('frequencies')})").relation("batch_known")
    return scope.bind(known=known).given(method=method, chosen=method)


def count_words(scope: DuckScope, tokenizer: Tokenizer) -> DuckScope:
    """Binds `counts` and `lengths` of `texts`, leaving the vocabulary as it is."""
    return tokenizing.count_terms(tokenizing.find_terms(scope, tokenizer))


def numbered(batch: Batch) -> DuckScope:
    return batch.scope.bind(texts=batch.scope.relation("numbered_rows"))


def predict(store: Store, batch: Batch, method: str, idf: str, with_text: bool) -> DuckScope:
    """Binds what `prediction_rows` and `saved_predictions` read."""
    scope = count_words(numbered(batch), store.settings.tokenizer)
    progress("Scoring")
    scope = with_method(scope, method, idf).snapshot("leaders")
    if unscored := scope.value("count(*)", "cells") - scope.value("count(*)", "leaders"):
        note(f"{counted(unscored, 'document')} had no word that {method} knows, and so no scores.")
    others, kept = batch.staging.others, batch.staging.kept
    with_text = with_text and all(others[number].name != "text" for number in kept)
    beside = [*PREDICTED_COLUMNS, *scope.emotions, "text" * with_text]
    columns = other_columns.shown(others, kept, beside)
    return scope.given(kept_columns=items(filter(None, [columns, "text" * with_text])))


def with_texts(scope: DuckScope, texts: Sequence[str]) -> DuckScope:
    """Binds `texts` to a few that the user typed."""
    if not texts:
        raise EmosqlError("Give at least one text.")
    if any(len(text.encode()) > MOST_DOCUMENT_BYTES for text in texts):
        raise EmosqlError(f"A text is over the limit of {MOST_DOCUMENT_MB} MB.")
    rows = items(Sql(f"({number}, {literal(text)})") for number, text in enumerate(texts, 1))
    table = scope.engine.table("texts", f"from (values {rows}) as texts (doc, text)")
    return scope.bind(texts=table)


def words_of_texts(scope: DuckScope, tokenizer: Tokenizer) -> DuckScope:
    """Binds `piece_words` and `terms` with each of `texts` as one piece."""
    pieces = f"(select doc as piece_id, text as piece from {scope.relation('texts')})"
    return tokenizing.split_pieces(scope.bind(pieces=pieces), tokenizer)


def explain(store: Store, texts: Sequence[str], method: str) -> str:
    scope = words_of_texts(with_texts(store.scope, texts), store.settings.tokenizer)
    scope = with_method(tokenizing.counted_by_spelling(scope), method)
    return scope.snapshot("matches", "scores").select("explanation")
