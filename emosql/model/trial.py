"""Lets held-out documents choose the settings of `refined`."""

from emosql.engine.scope import Engine, Scope
from emosql.messages import progress
from emosql.model import refining

PENALTIES = (0.3, 1.0, 3.0, 10.0, 30.0)  # the large ones keep text with no signal near the baseline
DEFAULT_PENALTY = 1.0
FEWEST_TO_CHOOSE = 100  # with fewer documents, chance would choose
ENOUGH_HELD_OUT = 750  # a small corpus holds out one fifth after another, until this many


def choose_penalty(scope: Scope[Engine], rounds: int) -> float:
    progress("Choosing the penalty")
    with scope.engine.scratch():
        scope = scope.keep("trial_documents")
        sizes = scope.rows("fifth_sizes")
        if len(sizes) < 2 or sum(size for _, size in sizes) < FEWEST_TO_CHOOSE:
            return DEFAULT_PENALTY
        starts, held_out = [], 0
        for fifth, size in sizes:
            if held_out < ENOUGH_HELD_OUT:
                starts.append(_without_fifth(scope, fifth))
                held_out += size
        best, best_result = PENALTIES[0], float("-inf")
        for penalty in PENALTIES:
            tried = (f"select * from {_tried(*start, penalty, rounds)}" for start in starts)
            [(result,)] = scope.bind(held_out=f"({' union all '.join(tried)})").rows("trial_result")
            if result < best_result:  # past the peak
                break
            best, best_result = penalty, result
        return best


def _without_fifth(scope: Scope[Engine], fifth: int) -> tuple[Scope[Engine], str]:
    scope = scope.bind(
        training=scope.where("trial_documents", f"fifth <> {fifth}"),
        answers=scope.where("trial_documents", f"fifth = {fifth}"),
    ).keep("training_counts", "answer_counts")
    start = refining.started(scope.using(counts="training_counts")).keep("pull")
    return start, scope.relation("answer_counts")


def _tried(start: Scope[Engine], answer_counts: str, penalty: float, rounds: int) -> str:
    scope = refining.fitted(start, penalty, rounds).using(weights="refined", summary="summary")
    return scope.bind(counts=answer_counts).keep("correlations").relation("correlations")
