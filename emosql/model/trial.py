"""Lets held-out documents choose the settings of `refined`, and measure its ranges."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from itertools import accumulate
from typing import Any

from emosql.engine.scope import Engine, S, Scope
from emosql.messages import progress
from emosql.model import penalties
from emosql.model.folds import Fold
from emosql.store.settings import Settings

FEWEST_TO_CHOOSE = 100  # with fewer documents, chance would choose
ENOUGH_HELD_OUT = 750  # a small corpus holds out one fifth after another, until this many


Outcome = tuple[penalties.Choice, str]  # the best settings, and the held-out scores under them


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
        yield lambda: (penalties.untried(settings), sample.relation("no_held_out"))
        return
    tables = ["trial_documents", "counts"]
    tables += ["lexicon_values"] if settings.lexicons else []
    tables += ["readership"] if settings.audience else []
    with ExitStack() as stack:
        folds = [
            Fold(sample.moved(stack.enter_context(sample.engine.aside()), *tables), fifth, settings)
            for fifth in fifths
        ]
        threads = sample.engine.threads()
        pool = stack.enter_context(ThreadPoolExecutor(1 + threads))
        search = pool.submit(penalties.choose, folds, pool, settings)
        stack.callback(_stop, pool, search)
        if threads == 1:
            search.result()

        def outcome() -> Outcome:
            progress("Choosing the penalty")
            choice, held_out = search.result()
            return choice, held_out.copy("held_out", sample.engine)

        yield outcome


def _stop(pool: Executor, search: Future[Any]) -> None:
    """Ends the search at its next try. Its engines must outlast it, so a second Ctrl-C waits too."""
    pool.shutdown(wait=False)
    while not search.done():
        with suppress(KeyboardInterrupt):
            wait([search])


def _fifths_to_hold_out(sample: Scope[Engine]) -> list[int]:
    sizes = sample.rows("fifth_sizes")
    if len(sizes) < 2 or sum(size for _, size in sizes) < FEWEST_TO_CHOOSE:
        return []
    before = accumulate((size for _, size in sizes), initial=0)
    return [
        fifth for (fifth, _), held in zip(sizes, before, strict=False) if held < ENOUGH_HELD_OUT
    ]
