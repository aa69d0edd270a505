"""Runs sql/analysis/evaluate/: how well each method predicts votes that it has not learned from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from emosql.analysis.slicing import column_named, with_slice_named
from emosql.engine.duck import DuckScope
from emosql.errors import EmosqlError, counted, require_choice
from emosql.messages import note, progress
from emosql.model import scoring
from emosql.model.learning import learn
from emosql.model.methods import METHODS
from emosql.public import views
from emosql.reading import Batch
from emosql.store import other_columns
from emosql.store.database import TABLES, Store

BASELINE = "baseline"
SHOWN = {"summary": "by_method", "emotions": "by_emotion", "confusion": "confusion"}


@dataclass(frozen=True)
class Evaluation:
    """`scope` has `outcomes`, `slices` and `metrics`."""

    scope: DuckScope
    tested_on: str
    by: str | None

    def table(self, show: str) -> str:
        return with_slice_named(self.scope, self.scope.select(SHOWN[show]), self.by)


def checked_methods(methods: Sequence[str]) -> list[str]:
    for method in methods:
        require_choice("method", method, (*METHODS, BASELINE))
    return [method for method in METHODS if method in methods or not methods] + [BASELINE]


def outcomes(scope: DuckScope, methods: Sequence[str], idf: str = "training") -> str:
    """A table of each method's outcomes, given a model, and `answers` with their `counts`."""
    selects = []
    for method in methods:
        if method == BASELINE:
            scored = scope.bind(scores=scope.relation("baseline")).given(method=BASELINE)
        else:
            scored = scoring.with_method(scope, METHODS[method], idf)
        selects.append(scored.select("outcomes"))
    return stacked(scope, "outcomes", selects)


def stacked(scope: DuckScope, name: str, selects: Iterable[str]) -> str:
    """One table of all the rows. What it took to make each select is dropped once it has run."""
    engine, remaining = scope.engine, iter(selects)
    table = engine.table(name, next(remaining))
    while True:
        with engine.scratch():
            if (select := next(remaining, None)) is None:
                return table
            engine.append(table, select)


def with_answers(scope: DuckScope, answers: str) -> DuckScope:
    """Narrows `counts` and `lengths` to the documents of `answers`."""
    lengths = scope.where("lengths", f"doc in (select doc from {answers})")
    scope = scope.bind(answers=answers).keep("answer_counts")
    return scope.using(counts="answer_counts").bind(lengths=lengths)


def test_file(store: Store, batch: Batch) -> DuckScope:
    """Binds `answers`, `counts` and `lengths` to the rows that have votes."""
    scope = scoring.numbered(batch)
    answers = scope.bind(voted=scope.relation("texts")).keep("shares").relation("shares")
    scope = scope.bind(answers=answers)
    voted = scope.value("count(*)", "answers")
    if not voted:
        raise EmosqlError("No test document has any votes to compare predictions with.")
    if unvoted := scope.value("count(*)", "cells") - voted:
        note(f"Left out {counted(unvoted, 'test document')} with no votes.")
    scope = scope.bind(texts=scope.where("texts", f"doc in (select doc from {answers})"))
    _note_overlap(scope, store.scope.relation("training"))
    return scoring.count_words(scope, store.settings.tokenizer)


def on_file(
    store: Store, batch: Batch, methods: Sequence[str], idf: str, by: str | None
) -> Evaluation:
    scope = test_file(store, batch)
    progress("Scoring")
    staging = batch.staging
    column = other_columns.typed(staging.others, staging.kept[0]) if by else "null"
    scope = scope.bind(slices=f"(select doc, {column} as slice from {scope.relation('texts')})")
    names = ", ".join(source.name for source in staging.sources)
    return _measured(scope, outcomes(scope, methods, idf), methods, names, by)


def on_stored(
    store: Store,
    methods: Sequence[str],
    idf: str = "training",
    by: str | None = None,
    on_training: bool = False,
) -> Evaluation:
    store.require_documents("evaluate without a file")
    scope = store.scope.keep("training")
    documents = views.view(store, "documents")
    column = f"documents.{column_named(store, documents, by)}" if by else "null"
    scope = scope.bind(
        slices=f"(select stored.doc, {column} as slice from {TABLES['stored']} as stored "
        f"inner join {documents} as documents on stored.id = documents.id)"
    )
    if on_training:
        note("These are the documents that it learned from, so the figures flatter.")
        table = outcomes(with_answers(scope, scope.relation("training")), methods, idf)
        return _measured(scope, table, methods, "the training documents", by)

    scope = scope.keep("folds")
    folds = [
        fold
        for (fold,) in store.engine.rows(f"select distinct fold from {scope.relation('folds')}")
    ]
    if len(folds) < 2:
        raise EmosqlError(
            "There are too few different texts to hold any out. "
            "Load more, name a test file, or pass --on-training."
        )
    by_date = scope.value("bool_or(by_date)", "folds")
    tested_on = "the latest fifth by date" if by_date else "five folds, each held out in turn"
    note(f"Tested on {tested_on}.")
    table = stacked(
        scope, "outcomes", _fold_outcomes(store, scope, set(folds) - {None}, methods, idf)
    )
    return _measured(scope, table, methods, tested_on, by)


def _fold_outcomes(
    store: Store, scope: DuckScope, folds: Iterable[int], methods: Sequence[str], idf: str
) -> Iterable[str]:
    for fold in folds:
        held_out = f"doc in (select doc from {scope.relation('folds')} where fold = {fold})"
        learning = scope.bind(training=scope.where("training", f"not {held_out}"))
        learned = learn(learning, store.settings.tokenizer.pairs, refine="refined" in methods)
        tested = with_answers(learned.keep("model"), scope.where("training", held_out))
        _note_overlap(tested, learning.relation("training"))
        yield f"from {outcomes(tested, methods, idf)}"


def _note_overlap(scope: DuckScope, training: str) -> None:
    seen = f"count(*) filter (text_hash in (select text_hash from {training}))"
    if overlap := scope.value(seen, "answers"):
        note(
            f"{overlap:,} of {counted(scope.value('count(*)', 'answers'), 'test document')} "
            "were also in training, with the same text, which flatters the figures."
        )


def _measured(
    scope: DuckScope, outcomes: str, methods: Sequence[str], tested_on: str, by: str | None
) -> Evaluation:
    scope = scope.bind(outcomes=outcomes).given(methods=methods).keep("metrics")
    if losers := [method for (method,) in scope.rows("no_better")]:
        note(
            f"{', '.join(losers)} {'do' if losers[1:] else 'does'} not beat the baseline, "
            "which always answers the training mean."
        )
    return Evaluation(scope, tested_on, by)
