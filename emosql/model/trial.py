"""Lets held-out documents choose the settings of `refined`, and measure its ranges."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, repeat

from emosql.engine.scope import Engine, S, Scope
from emosql.engine.statements import union
from emosql.messages import progress
from emosql.model import audiences, refining, scoring
from emosql.model.fitting import Fitter
from emosql.store.settings import Settings

PENALTIES = (0.3, 1.0, 3.0, 10.0, 30.0)  # the large ones keep text with no signal near the baseline
LEXICON_PENALTIES = (30.0, 300.0, 3000.0)
AUDIENCE_PENALTIES = (3.0, 30.0, 3000.0)
FEWEST_TO_CHOOSE = 100  # with fewer documents, chance would choose
ENOUGH_HELD_OUT = 750  # a small corpus holds out one fifth after another, until this many


@dataclass(frozen=True)
class Choice:
    penalty: float = 1.0
    lexicon_penalty: float | None = None  # None leaves the lexicons out
    lexicon_gain: float | None = None
    audience_penalty: float = AUDIENCE_PENALTIES[0]


@dataclass(frozen=True)
class Tried:
    setting: float
    scored: Scope[Engine]
    pearson: float


Outcome = tuple[Choice, str]  # the best settings, and the held-out scores under them
Test = Callable[["Fold", float], Scope[Engine]]


def sampled(scope: S, settings: Settings) -> S:
    """Binds `training`, `counts` and any `lexicon_values` to those of the trial's documents."""
    most = 20_000 if settings.audience else 10_000  # each audience has only a part of them
    scope = scope.given(most_tried=most).keep("trial_documents")
    scope = scope.using(trial_documents="trial_documents", training="trial_documents")
    scope = scope.keep("training_counts").using(counts="training_counts")
    if settings.lexicons:
        scope = scope.keep("trial_values").using(lexicon_values="trial_values")
    return scope


@contextmanager
def running(sample: Scope[Engine], settings: Settings) -> Iterator[Callable[[], Outcome]]:
    """Gives a function that waits for the outcome. Until then the sample's engine is free.

    The trial's statements are too small to share among cores, so each fold has its own engine and thread.
    """
    fifths = _fifths_to_hold_out(sample)
    if not fifths:
        untried = Choice(lexicon_penalty=LEXICON_PENALTIES[0] if settings.lexicons else None)
        yield lambda: (untried, sample.relation("no_held_out"))
        return
    tables = ["trial_documents", "counts"]
    tables += ["lexicon_values"] * bool(settings.lexicons) + ["readership"] * bool(
        settings.audience
    )
    with ExitStack() as stack:
        folds = [
            Fold(sample.moved(stack.enter_context(sample.engine.aside()), *tables), fifth, settings)
            for fifth in fifths
        ]
        [(threads,)] = folds[0].engine.rows("select current_setting('threads')")
        # After an error, the search ends at its next try, as the pool then takes no more work.
        pool = stack.enter_context(ThreadPoolExecutor(1 + threads))
        search = pool.submit(_choose, folds, pool, settings)
        if threads == 1:
            search.result()

        def outcome() -> Outcome:
            progress("Choosing the penalty")
            choice, held_out = search.result()
            return choice, held_out.copy("held_out", sample.engine)

        yield outcome


def _fifths_to_hold_out(sample: Scope[Engine]) -> list[int]:
    sizes = sample.rows("fifth_sizes")
    if len(sizes) < 2 or sum(size for _, size in sizes) < FEWEST_TO_CHOOSE:
        return []
    before = accumulate((size for _, size in sizes), initial=0)
    return [
        fifth for (fifth, _), held in zip(sizes, before, strict=False) if held < ENOUGH_HELD_OUT
    ]


def _choose(
    folds: Sequence["Fold"], pool: Executor, settings: Settings
) -> tuple[Choice, Scope[Engine]]:
    """The best settings, and a scope with the common model's `held_out` scores under them."""

    def best(candidates: Iterable[float], test: Test) -> Tried:
        """Tries them in order, until the result falls."""
        found: list[Tried] = []
        for setting in candidates:
            first, *others = pool.map(test, folds, repeat(setting))
            tables = (each.copy("correlations", first.engine) for each in (first, *others))
            scored = first.bind(held_out=union(f"select * from {table}" for table in tables))
            [(pearson,)] = scored.rows("trial_result")
            if found and pearson < found[-1].pearson:
                break
            found.append(Tried(setting, scored, pearson))
        return found[-1]

    common = best(PENALTIES, lambda fold, penalty: fold.common(penalty, None))
    choice = Choice(common.setting)
    if settings.lexicons:
        progress("Choosing how far to trust the lexicons")
        # A good start leaves less to learn from the documents, never more.
        larger = [each for each in PENALTIES if each >= max(choice.penalty, Choice.penalty)]
        trust = best(LEXICON_PENALTIES, lambda fold, trust: fold.common(larger[0], trust)).setting
        helped = best(larger, lambda fold, penalty: fold.common(penalty, trust))
        compared = helped.scored.bind(held_out_alone=common.scored.relation("held_out"))
        [(gain, standard_error)] = compared.rows("trial_gain")
        choice = replace(choice, lexicon_gain=gain)
        if gain > standard_error:  # a smaller gain is too often luck
            common, choice = helped, Choice(helped.setting, trust, gain)
    if settings.audience:
        own = best(AUDIENCE_PENALTIES, lambda fold, penalty: fold.by_audience(choice, penalty))
        choice = replace(choice, audience_penalty=own.setting)
    return choice, common.scored


class Fold:
    """Learns from four fifths of the trial's documents, and keeps the other's `correlations`."""

    def __init__(self, sample: Scope[Engine], fifth: int, settings: Settings) -> None:
        self.engine, self._settings = sample.engine, settings
        self._scope = sample.bind(
            training=sample.where("trial_documents", f"fifth <> {fifth}"),
            answers=sample.where("trial_documents", f"fifth = {fifth}"),
        )
        self._fits: dict[tuple[float, float | None], tuple[Scope[Engine], Scope[Engine]]] = {}

    def common(self, penalty: float, lexicon_penalty: float | None) -> Scope[Engine]:
        if (penalty, lexicon_penalty) not in self._fits:
            fit = self._fitter.fitted(penalty, lexicon_penalty)
            self._fits[penalty, lexicon_penalty] = fit, self._scoring(fit).keep("correlations")
        return self._fits[penalty, lexicon_penalty][1]

    def by_audience(self, choice: Choice, penalty: float) -> Scope[Engine]:
        fit, _ = self._fits[choice.penalty, choice.lexicon_penalty]
        scored = scoring.with_audiences(self._scoring(audiences.fitted(fit, penalty)))
        return scored.keep("correlations")

    @cached_property
    def _fitter(self) -> Fitter[Scope[Engine]]:
        scope = self._scope.keep("training_counts", "answer_counts")
        prepared = refining.prepared(
            scope.using(counts="training_counts", answer_counts="answer_counts")
        )
        return Fitter(prepared, self._settings.lexicons, sample=prepared)

    def _scoring(self, fit: Scope[Engine]) -> Scope[Engine]:
        return fit.using(weights="refined", summary="intercepts", counts="answer_counts")
