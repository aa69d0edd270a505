"""Lets held-out documents choose the settings of `refined`, and measure its ranges."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from emosql.engine.scope import Engine, Scope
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
    held_out: str
    pearson: float


def most_tried(settings: Settings) -> int:
    """Each audience has only a part of the documents, so a trial of those needs more."""
    return 20_000 if settings.audience else 10_000


def untried(settings: Settings) -> Choice:
    return Choice(lexicon_penalty=LEXICON_PENALTIES[0] if settings.lexicons else None)


def choose(scope: Scope[Engine], settings: Settings) -> tuple[Choice, str]:
    """The best settings, and the common model's held-out scores under them."""
    progress("Choosing the penalty")
    sizes = scope.rows("fifth_sizes")
    if len(sizes) < 2 or sum(size for _, size in sizes) < FEWEST_TO_CHOOSE:
        return untried(settings), scope.relation("no_held_out")
    folds, held_out = [], 0
    for fifth, size in sizes:
        if held_out < ENOUGH_HELD_OUT:
            folds.append(Fold(scope, fifth, settings))
            held_out += size

    def best(candidates: Iterable[float], test: Callable[[Fold, float], str]) -> Tried:
        """Tries them in order, until the result falls."""
        found: list[Tried] = []
        for setting in candidates:
            scores = union(f"select * from {test(fold, setting)}" for fold in folds)
            [(pearson,)] = scope.bind(held_out=scores).rows("trial_result")
            if found and pearson < found[-1].pearson:
                break
            found.append(Tried(setting, scores, pearson))
        return found[-1]

    common = best(PENALTIES, lambda fold, penalty: fold.common(penalty, None))
    choice = Choice(common.setting)
    if settings.lexicons:
        progress("Choosing how far to trust the lexicons")
        # A good start leaves less to learn from the documents, never more.
        larger = [each for each in PENALTIES if each >= max(choice.penalty, Choice.penalty)]
        trust = best(LEXICON_PENALTIES, lambda fold, trust: fold.common(larger[0], trust)).setting
        helped = best(larger, lambda fold, penalty: fold.common(penalty, trust))
        compared = scope.bind(held_out=helped.held_out, held_out_alone=common.held_out)
        [(gain, standard_error)] = compared.rows("trial_gain")
        choice = replace(choice, lexicon_gain=gain)
        if gain > standard_error:  # a smaller gain is too often luck
            common, choice = helped, Choice(helped.setting, trust, gain)
    if settings.audience:
        own = best(AUDIENCE_PENALTIES, lambda fold, penalty: fold.by_audience(choice, penalty))
        choice = replace(choice, audience_penalty=own.setting)
    return choice, common.held_out


class Fold:
    """Learns from four fifths of the trial's documents, and scores the other."""

    def __init__(self, scope: Scope[Engine], fifth: int, settings: Settings) -> None:
        scope = scope.bind(
            training=scope.where("trial_documents", f"fifth <> {fifth}"),
            answers=scope.where("trial_documents", f"fifth = {fifth}"),
        ).keep("training_counts", "answer_counts")
        self._answer_counts = scope.relation("answer_counts")
        prepared = refining.prepared(scope.using(counts="training_counts"))
        self._fitter = Fitter(prepared, settings.lexicons, sample=prepared)
        self._fits: dict[tuple[float, float | None], tuple[Scope[Engine], str]] = {}

    def common(self, penalty: float, lexicon_penalty: float | None) -> str:
        if (penalty, lexicon_penalty) not in self._fits:
            fit = self._fitter.fitted(penalty, lexicon_penalty)
            scored = self._scoring(fit).keep("correlations")
            self._fits[penalty, lexicon_penalty] = fit, scored.relation("correlations")
        return self._fits[penalty, lexicon_penalty][1]

    def by_audience(self, choice: Choice, penalty: float) -> str:
        fit, _ = self._fits[choice.penalty, choice.lexicon_penalty]
        scored = scoring.with_audiences(self._scoring(audiences.fitted(fit, penalty)))
        return scored.keep("correlations").relation("correlations")

    def _scoring(self, fit: Scope[Engine]) -> Scope[Engine]:
        return fit.using(weights="refined", summary="intercepts").bind(counts=self._answer_counts)
