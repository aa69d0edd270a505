"""The settings of `refined` that are tried, and the search among them."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from itertools import repeat

from emosql.engine.scope import Engine, Scope
from emosql.engine.statements import union
from emosql.messages import progress
from emosql.model.folds import Fold
from emosql.store.settings import Settings

PENALTIES = (0.3, 1.0, 3.0, 10.0, 30.0)  # the large ones keep text with no signal near the baseline
LEXICON_PENALTIES = (30.0, 300.0, 3000.0)
AUDIENCE_PENALTIES = (3.0, 30.0, 3000.0)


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


def untried(settings: Settings) -> Choice:
    return Choice(lexicon_penalty=LEXICON_PENALTIES[0] if settings.lexicons else None)


def choose(
    folds: Sequence[Fold], pool: Executor, settings: Settings
) -> tuple[Choice, Scope[Engine]]:
    """The best settings, and a scope with the common model's `held_out` scores under them."""

    def best(candidates: Iterable[float], test: Callable[[Fold, float], Scope[Engine]]) -> Tried:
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
        chosen = choice.penalty, choice.lexicon_penalty
        own = best(AUDIENCE_PENALTIES, lambda fold, penalty: fold.by_audience(chosen, penalty))
        choice = replace(choice, audience_penalty=own.setting)
    return choice, common.scored
