"""Runs sql/analysis/evaluate/: how well each method predicts votes that it has not learned from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime

from emosql.analysis.slicing import NO_SLICES, stored_slices, with_slice_named
from emosql.analysis.trends import PERIODS
from emosql.engine.duck import DuckScope
from emosql.engine.statements import Sql
from emosql.errors import EmosqlError, counted, quoted, require_choice
from emosql.messages import note, progress
from emosql.model import scoring
from emosql.model.learning import learn
from emosql.model.methods import METHODS, RTF
from emosql.reading import Batch
from emosql.store import other_columns, sources
from emosql.store.database import Store

BASELINE = "baseline"
ON_TRAINING = "the training documents"
SHOWN = {"summary": "by_method", "emotions": "by_emotion", "confusion": "confusion"}


@dataclass(frozen=True)
class Plan:
    """What to measure, and how to divide it."""

    methods: Sequence[str]
    idf: str = "training"
    by: str | None = None
    every: str | None = None

    def __post_init__(self) -> None:
        require_choice("--idf", self.idf, scoring.IDFS)
        if self.every is not None:
            require_choice("period", self.every, PERIODS)


@dataclass(frozen=True)
class Evaluation:
    """`scope` has `outcomes`, `placings` and `metrics`."""

    scope: DuckScope
    tested_on: str
    plan: Plan

    def table(self, show: str) -> str:
        select = self.scope.select(SHOWN[show])
        select = select if self.plan.every else f"select * exclude (period) from ({select})"
        return with_slice_named(self.scope, select, self.plan.by)


def checked_methods(store: Store, methods: Sequence[str]) -> list[str]:
    for method in methods:
        require_choice("method", method, (*METHODS, BASELINE))
    if store.settings.only_method:
        methods = [
            scoring.checked_method(store, name).name for name in methods or [""] if name != BASELINE
        ]
    return [method for method in METHODS if method in methods or not methods] + [BASELINE]


def outcomes(
    scope: DuckScope, methods: Sequence[str], idf: str = "training", audiences: bool = False
) -> str:
    """A table of each method's outcomes, given a model, and `answers` with their `counts`."""

    def of(name: str) -> str:
        if name == BASELINE:
            return (
                scoring.choosing(scope, RTF)
                .using(scores="baseline")
                .given(method=BASELINE)
                .select("outcomes")
            )
        scored = scoring.with_method(scope, METHODS[name], idf)
        if METHODS[name].is_fitted:
            scored = (scoring.with_audiences(scored) if audiences else scored).keep("scores")
        return scored.select("outcomes")

    return stacked(scope, "outcomes", map(of, methods))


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
    """Narrows `counts` and `lengths` to the documents of `answers`, and leaves `training` as it is."""
    scope = scope.using(training="training").bind(answers=answers).keep("answers", "answer_counts")
    return scope.using(counts="answer_counts").unbind("lengths")


def test_file(store: Store, batch: Batch) -> DuckScope:
    """Binds `candidates` to the rows that have votes, and `answers` to those that are new."""
    scope = scoring.numbered(batch).bind(training=store.scope.relation("training"))
    scope = scope.using(voted="texts").keep("shares").using(shares="shares")
    voted = scope.value("count(*)", "shares")
    if not voted:
        raise EmosqlError("No test document has any votes to compare predictions with.")
    if unvoted := scope.value("count(*)", "cells") - voted:
        note(f"Left out {counted(unvoted, 'test document')} with no votes.")
    scope = scoring.count_words(scope, store.settings.tokenizer).unbind("profiles")
    scope = scope.keep("test_documents").using(candidates="test_documents").keep("unseen")
    _require_unseen(scope.value("count(*)", "unseen"), voted)
    return with_answers(scope, scope.relation("unseen"))


def on_file(store: Store, batch: Batch, plan: Plan) -> Evaluation:
    scope, staging = test_file(store, batch), batch.staging
    progress("Scoring")
    slices = NO_SLICES
    if plan.by:
        column = other_columns.typed(staging.others, staging.kept[0])
        slices = f"(select doc, {column} as slice from {scope.relation('texts')})"
    training_slices = stored_slices(store, plan.by, required=False)
    scope = scope.bind(slices=slices, training_slices=training_slices).given(every=plan.every)
    scope = scoring.with_input_readership(store, scope.keep("placings"))
    table = outcomes(scope, plan.methods, plan.idf, bool(store.settings.audience))
    return _measured(
        scope,
        table,
        ", ".join(sources.shared_name(each.name, store.path) for each in staging.sources),
        plan,
    )


def on_training(store: Store, plan: Plan) -> Evaluation:
    scope = _of_stored(store, plan).using(candidates="training").keep("placings")
    note("These are the documents that it learned from, so the figures flatter.")
    tested = with_answers(scope, scope.relation("training"))
    table = outcomes(tested, plan.methods, plan.idf, bool(store.settings.audience))
    return _measured(scope, table, ON_TRAINING, plan)


def on_held_out(
    store: Store, plan: Plan, since: str | date | None = None, among: str | None = None
) -> Evaluation:
    """`among` is a relation of the stored documents that take part, if not all do."""
    first_tested = _moment(since)
    scope = _of_stored(store, plan, among).given(since=first_tested).keep("folds")
    folds = {
        fold
        for (fold,) in store.engine.rows(f"select distinct fold from {scope.relation('folds')}")
    }
    if len(folds) < 2 and since:
        raise EmosqlError(
            f"--since {since} leaves no document {'before' if 0 in folds else 'after'} it. "
            "emosql info gives the first and last dates."
        )
    if len(folds) < 2:
        raise EmosqlError(
            "There are too few different texts to hold any out. "
            "Load more, name a test file, or pass --on-training."
        )
    by_date = scope.value("bool_or(by_date)", "folds")
    tested_on = "the latest fifth by date" if by_date else "five folds, each held out in turn"
    tested_on = f"the documents since {since}" if since else tested_on
    note(f"Tested on {tested_on}.")
    scope = scope.bind(
        candidates=scope.where("training", _in_folds(scope, "fold is not null"))
    ).keep("placings")
    table = stacked(
        scope, "outcomes", (_fold_outcomes(store, scope, fold, plan) for fold in folds - {None})
    )
    _require_unseen(
        store.engine.rows(f"select count(distinct doc) from {table}")[0][0],
        scope.value("count(*)", "placings"),
    )
    return _measured(scope, table, tested_on, plan)


def _moment(since: str | date | None) -> datetime | Sql:
    if since is None:
        return Sql("cast(null as timestamp)")
    try:
        moment = datetime.fromisoformat(str(since))
    except ValueError:
        raise EmosqlError(
            f"--since {quoted(since)} is not a date. Write it as 2021-03-04."
        ) from None
    return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment


def _of_stored(store: Store, plan: Plan, among: str | None = None) -> DuckScope:
    store.require_documents("evaluate without a file")
    if store.settings.only_method:
        raise EmosqlError(
            f"{store.path} has only a lexicon, and no voted documents. Name a test file."
        )
    slices = stored_slices(store, plan.by)
    scope = store.scope.bind(voted=among) if among else store.scope
    return (
        scope.keep("training")
        .using(training="training")
        .bind(slices=slices, training_slices=slices)
        .given(every=plan.every)
    )


def _in_folds(scope: DuckScope, condition: str) -> str:
    return f"doc in (select doc from {scope.where('folds', condition)})"


def _fold_outcomes(store: Store, scope: DuckScope, fold: int, plan: Plan) -> str:
    held_out = _in_folds(scope, f"fold = {fold}")
    scope = scope.using(placings="placings").bind(
        training=scope.where("training", f"not {held_out}"),
        candidates=scope.where("training", held_out),
    )
    refine = any(METHODS[name].is_fitted for name in plan.methods if name != BASELINE)
    learned = learn(scope.keep("training"), store.settings, refine).keep("model", "ranges")
    tested = with_answers(learned, learned.relation("unseen"))
    return f"from {outcomes(tested, plan.methods, plan.idf, bool(store.settings.audience))}"


def _require_unseen(unseen: int, planned: int) -> None:
    if not unseen:
        raise EmosqlError(
            "The model has learned from every one of the test documents, so none is left to test on. "
            "Evaluate new documents before you load them, or see how well it fits with --on-training."
        )
    if unseen < planned:
        note(
            f"Left out {planned - unseen:,} of {counted(planned, 'test document')}: "
            "the model has learned from the same words."
        )


def _measured(scope: DuckScope, outcomes: str, tested_on: str, plan: Plan) -> Evaluation:
    scope = scope.using(placings="placings").bind(outcomes=outcomes).given(methods=plan.methods)
    if plan.every and not scope.value("count(period)", "placings"):
        raise EmosqlError(
            "--every needs dates, and no test document has one. Load them with --date COLUMN."
        )
    scope = scope.keep("metrics", "gains")
    whole = f"(select * replace (null as slice, null as period) from {scope.relation('placings')})"
    overall = scope.bind(placings=whole) if plan.by or plan.every else scope
    if losers := [method for (method,) in overall.rows("no_better")]:
        note(
            f"{', '.join(losers)} {'do' if losers[1:] else 'does'} not beat the baseline, "
            "which always answers the training mean, by more than the margin of chance."
        )
    return Evaluation(scope, tested_on, plan)
