"""Runs sql/model/score/: predictions and their explanations."""

from collections.abc import Callable, Sequence

from emosql.engine.duck import DuckScope
from emosql.engine.scope import Engine, S, Scope
from emosql.engine.statements import Sql, items, union
from emosql.errors import EmosqlError, counted, require_choice
from emosql.messages import note, progress
from emosql.model.methods import METHODS, Method
from emosql.reading import Batch
from emosql.store import other_columns
from emosql.store.database import Store
from emosql.store.settings import MOST_DOCUMENT_BYTES, MOST_DOCUMENT_MB, Tokenizer
from emosql.text import tokenizing

IDFS = ("training", "batch")


def checked_method(store: Store, name: str | None, idf: str = "training") -> Method:
    name = name or store.settings.method
    require_choice("method", name, METHODS)
    require_choice("--idf", idf, IDFS)
    if idf == "batch" and not METHODS[name].is_amplified:
        amplified = " or ".join(each.name for each in METHODS.values() if each.is_amplified)
        raise EmosqlError(f"--idf batch goes with --method {amplified}, not {name}.")
    return METHODS[name]


def method_ids(has: Callable[[Method], bool]) -> Sql:
    """Methods are numbered from 1, since a join on numbers is quicker."""
    return items(str(number) for number, each in enumerate(METHODS.values(), 1) if has(each))


def knowing_methods(scope: S) -> S:
    return scope.given(
        method_names=list(METHODS),
        damping_methods=method_ids(lambda method: method.damps_counts),
        fitted_methods=method_ids(lambda method: method.is_fitted),
        amplified_methods=method_ids(lambda method: method.is_amplified),
    )


def choosing(scope: S, method: Method) -> S:
    choice = f"(select {method_ids(method.__eq__)} as method_id)"
    return knowing_methods(scope).bind(choice=choice).given(method=method.name)


def weights_of(scope: Scope[Engine], method: Method) -> str:
    return scope.given(kept=Sql(method.kept)).relation(method.weights)


def with_method(scope: S, method: Method, idf: str = "training") -> S:
    """Readies the scoring files for `counts` and `lengths` of the documents to score."""
    scope = choosing(scope, method).bind(weights=weights_of(scope, method))
    if idf == "batch" and method.is_amplified:
        batch = scope.using(training="lengths", corpus="batch_corpus")
        return scope.bind(weights=batch.relation("batch_weights"))
    return scope


def with_any_method(scope: S) -> S:
    """Binds `weights` to a row per method and term, for stored SQL that is given its method later."""
    rows = (
        f"select {number} as method_id, * from {weights_of(scope, method)} as weights"
        for number, method in enumerate(METHODS.values(), 1)
    )
    return knowing_methods(scope).bind(weights=union(rows))


def count_words(scope: DuckScope, tokenizer: Tokenizer) -> DuckScope:
    """Binds `counts` and `lengths` of `texts`, leaving the vocabulary as it is."""
    return tokenizing.count_terms(tokenizing.find_terms(scope, tokenizer))


def numbered(batch: Batch) -> DuckScope:
    return batch.scope.bind(texts=batch.scope.relation("numbered_rows"))


def predict(store: Store, batch: Batch, method: Method, idf: str, with_text: bool) -> DuckScope:
    """Binds what `prediction_rows` and `saved_predictions` read."""
    scope = count_words(numbered(batch), store.settings.tokenizer)
    progress("Scoring")
    scope = with_method(scope, method, idf).keep("leaders")
    if unscored := scope.value("count(*)", "cells") - scope.value("count(*)", "leaders"):
        note(
            f"{counted(unscored, 'document')} had no word that {method.name} knows, and so no scores."
        )
    others, kept = batch.staging.others, batch.staging.kept
    with_text = with_text and all(others[number].name != "text" for number in kept)
    beside = [*scope.columns("prediction_rows"), "text" * with_text]
    columns = other_columns.shown(others, kept, beside)
    return scope.given(kept_columns=items(filter(None, [columns, "text" * with_text])))


def with_texts(scope: DuckScope, texts: Sequence[str]) -> DuckScope:
    """Binds `texts` to a few that the user typed."""
    if not texts:
        raise EmosqlError("Give at least one text.")
    if any(len(text.encode()) > MOST_DOCUMENT_BYTES for text in texts):
        raise EmosqlError(f"A text is over the limit of {MOST_DOCUMENT_MB} MB.")
    return scope.bind(
        texts=scope.given(typed=list(texts)).keep("typed_texts").relation("typed_texts")
    )


def words_of_texts(scope: DuckScope, tokenizer: Tokenizer) -> DuckScope:
    """Binds `piece_words` and `terms` with each of `texts` as one piece."""
    return tokenizing.split_pieces(scope.using(pieces="whole_texts"), tokenizer)


def explain(store: Store, texts: Sequence[str], method: Method) -> str:
    scope = words_of_texts(with_texts(store.scope, texts), store.settings.tokenizer)
    scope = with_method(tokenizing.counted_by_spelling(scope), method)
    return scope.keep("matches", "scores").select("explanation")
