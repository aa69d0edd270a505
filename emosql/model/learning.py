"""From word counts and votes to the model, on any engine."""

from emosql.engine.scope import S
from emosql.messages import progress
from emosql.model import refining, trial


def learn(scope: S, pairs: bool, refine: bool = True) -> S:
    """Binds `model` and `summary`, learned from `training` and from no other document."""
    scope = scope.unbind("model", "summary").keep("training")
    rounds = (refining.ROUNDS_WITH_PAIRS if pairs else refining.ROUNDS) if refine else 0
    penalty = trial.choose_penalty(scope, rounds) if refine else trial.DEFAULT_PENALTY
    progress("Refining the dictionary")
    fitted = refining.fitted(refining.started(scope), penalty, rounds).keep("summary")
    progress("Summing the dictionaries")
    return scope.bind(model=fitted.relation("model"), summary=fitted.relation("summary"))
