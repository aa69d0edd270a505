"""Runs sql/model/refine/: rounds of conjugate gradient, on any engine."""

from emosql.engine.scope import S
from emosql.model import scoring
from emosql.model.methods import REFINED

# Stopping early regularizes. Pairs overlap their words, and take a round more to sort out.
ROUNDS = 2
ROUNDS_WITH_PAIRS = 3


def started(scope: S) -> S:
    """Binds the first `residuals`: all that comes before the penalty matters."""
    scope = scoring.choosing(scope, REFINED).keep("corpus", "frequencies")
    residuals = scope.using(weights="unrefined").keep("first_residuals").relation("first_residuals")
    return scope.bind(residuals=residuals)


def fitted(scope: S, penalty: float, rounds: int) -> S:
    """Binds `refined` to the weights that fit `residuals`, and `residuals` to what is left.

    A round takes `previous` and `residuals`, and hands on `refined` and `next_residuals`.
    """
    scope = scope.given(penalty=penalty).using(previous="unrefined")
    for _ in range(rounds):
        moved = scope.keep("pull", "directions").using(weights="direction_weights")
        moved = moved.keep("responses", "step")
        scope = scope.bind(
            previous=moved.relation("refined"), residuals=moved.relation("next_residuals")
        )
    return scope.using(refined="previous")
