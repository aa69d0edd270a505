"""Runs sql/model/refine/: rounds of conjugate gradient, on any engine."""

from emosql.engine.scope import S
from emosql.model import scoring
from emosql.model.methods import REFINED

ROUNDS = 2  # stopping early regularizes


def prepared(scope: S) -> S:
    """Binds `corpus` and `frequencies`, which hold for the whole fit, and readies `features`."""
    scope = scoring.choosing(scope, REFINED).keep("corpus", "frequencies")
    scope = scope.using(corpus="corpus", frequencies="frequencies")
    return scope.using(weights="unrefined")


def from_zero(scope: S) -> S:
    """Binds the `errors` of weights that are all 0."""
    return scope.bind(errors=scope.using(sums="norms").relation("errors")).keep("errors")


def started(scope: S) -> S:
    """Binds the first `residuals`, given `errors`: all that comes before the penalty matters."""
    return scope.keep("mean_error").using(residuals="first_residuals").keep("pull")


def fitted(scope: S, penalty: float) -> S:
    """Binds `refined` and `intercepts` to what fits `residuals`, and `residuals` to what is left.

    A round takes `previous` and `residuals`, and hands on `refined` and `next_residuals`.
    """
    scope = scope.given(penalty=penalty)
    for number in range(ROUNDS):
        moved = scope.keep("gradients", "steepness") if number else _first_round(scope)
        moved = moved.using(weights="direction_weights").keep("responses", "step")
        scope = scope.bind(
            previous=moved.relation("refined"), residuals=moved.relation("next_residuals")
        )
    return scope.using(refined="previous").using(intercepts="intercepts")


def _first_round(scope: S) -> S:
    return scope.using(gradients="first_directions", directions="first_directions")
