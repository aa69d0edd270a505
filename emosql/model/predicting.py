"""Predictions for the rows of an input, and explanations of a few texts."""

from collections.abc import Sequence
from dataclasses import dataclass

from emosql.engine.duck import DuckScope
from emosql.engine.scope import S
from emosql.engine.statements import identifier, items, literal
from emosql.errors import EmosqlError, counted
from emosql.messages import note, progress
from emosql.model import scoring
from emosql.model.methods import REFINED, Method
from emosql.reading import Batch
from emosql.store import other_columns
from emosql.store.database import Store
from emosql.text import tokenizing


@dataclass(frozen=True)
class Wanted:
    method: Method
    idf: str = "training"
    readers: str | None = None
    ranges: bool = False

    def __post_init__(self) -> None:
        if self.ranges and not self.method.is_fitted:
            raise EmosqlError(
                f"--ranges goes with --method {REFINED.name}, not {self.method.name}."
            )


def predict(store: Store, batch: Batch, wanted: Wanted, with_text: bool) -> DuckScope:
    """Binds what `prediction_rows` and `saved_predictions` read."""
    method = wanted.method
    scope = scoring.count_words(scoring.numbered(batch), store.settings.tokenizer)
    progress("Scoring")
    scope = scoring.with_method(scope, method, wanted.idf)
    if wanted.readers:
        everyone = (
            f"(select doc, {literal(wanted.readers)} as audience from {scope.relation('texts')})"
        )
        scope = scoring.with_audiences(scope.bind(readership=everyone))
    elif store.settings.audience and method.is_fitted:
        scope = scoring.with_audiences(scoring.with_input_readership(store, scope))
    scope = scope.keep("leaders")
    if unscored := scope.value("count(*)", "cells") - scope.value("count(*)", "leaders"):
        note(
            f"{counted(unscored, 'document')} had no word that {method.name} knows, and so no scores."
        )
    others, kept = batch.staging.others, batch.staging.kept
    carried = {other_columns.typed(others, number): others[number].name for number in kept}
    if with_text and "text" not in carried.values():
        carried["text"] = "text"
    if wanted.ranges:
        note_missing_ranges(store)
        scope = scope.using(leaders="leaders", scores="leaders")
    return with_columns(scope, carried, wanted.ranges)


def note_missing_ranges(store: Store) -> None:
    if not store.scope.value("count(*)", "ranges"):
        note("There are no ranges: it takes 100 or more voted documents to measure them.")


def with_columns(scope: S, carried: dict[str, str], ranges: bool) -> S:
    """Ends `prediction_rows` with these expressions under their names, and then with the ranges."""
    if ranges:
        scope = scope.using(predicted="ranged_predictions")
        carried = carried | {
            f"{end}_{number}": f"{emotion}_{end}"
            for number, emotion in enumerate(scope.emotions, 1)
            for end in ("low", "high")
        }
    names = other_columns.free_names(carried.values(), scope.columns("prediction_rows"))
    columns = (
        f"{column} as {identifier(name)}" for column, name in zip(carried, names, strict=True)
    )
    return scope.given(kept_columns=items(columns))


def explain(store: Store, texts: Sequence[str], method: Method, readers: Sequence[str]) -> str:
    scope = scoring.with_texts(store.scope, texts).given(audience_names=list(readers) or [None])
    scope = scope.keep("drafts").using(texts="drafts", readership="drafts")
    scope = scoring.words_of_texts(scope, store.settings.tokenizer)
    scope = scoring.with_method(tokenizing.counted_by_spelling(scope), method)
    scope = scoring.with_audiences(scope) if readers else scope
    return scope.keep("matches", "scores").select("explanation")
