"""Runs sql/learn/ and sql/refine/, on any engine: from word counts and votes to the model."""

from emosql.messages import progress
from emosql.scope import Engine, S, Scope

PENALTIES = (0.3, 1.0, 3.0)
DEFAULT_PENALTY = 1.0
# Stopping early regularizes. Pairs overlap their words, and take a round more to sort out.
ROUNDS = 2
ROUNDS_WITH_PAIRS = 3


def learn(scope: S, pairs: bool, refine: bool = True) -> S:
    """Binds `model` and `summary`, learned from `training` and from no other document."""
    scope = scope.keep("corpus", "frequencies")
    rounds = (ROUNDS_WITH_PAIRS if pairs else ROUNDS) if refine else 0
    penalty = choose_penalty(scope, rounds) if refine else DEFAULT_PENALTY
    progress("Refining the dictionary")
    fitted = fit(start_fit(scope), penalty, rounds)
    progress("Summing the dictionaries")
    scope = scope.keep("rtf")
    if scope.values["amplify"] == 1:
        scope = scope.bind(tfidf=scope.relation("rtf"))
    scope = scope.bind(refined=fitted.relation("refined"), summary=fitted.relation("summary"))
    return scope.bind(model=f"({scope.select('model')})")


def start_fit(scope: S) -> S:
    """All that comes before the penalty matters."""
    scope = scope.given(method="refined").bind(known=scope.relation("frequencies"))
    return scope.keep("norms", "residuals", "pull")


def fit(scope: S, penalty: float, rounds: int) -> S:
    """Binds `refined` and `summary` after some rounds of conjugate gradient."""
    scope = scope.given(penalty=penalty)
    weights = scope.relation("unrefined")
    for number in range(rounds):
        if number:
            residuals = scope.engine.table("residuals", scope.select("next_residuals"))
            scope = scope.bind(residuals=residuals).keep("pull")
        scope = scope.bind(previous=weights).keep("directions", "responses", "step")
        weights = scope.relation("refined")
    return scope.bind(refined=weights).keep("summary")


def choose_penalty(scope: Scope[Engine], rounds: int) -> float:
    progress("Choosing the penalty")
    engine = scope.engine
    with engine.scratch():
        scope = scope.keep("trial_documents")
        documents = scope.relation("trial_documents")
        if scope.value("count(distinct held_out)", "trial_documents") < 2:
            return DEFAULT_PENALTY

        def part(condition: str) -> tuple[str, str]:
            picked = f"doc in (select doc from {documents} as picked where {condition})"
            counts = engine.table("counts", f"select * from {scope.where('counts', picked)} as c")
            return scope.where("trial_documents", condition), counts

        training, counts = part("not held_out")
        answers, test_counts = part("held_out")
        started = start_fit(
            scope.bind(training=training, counts=counts).keep("corpus", "frequencies")
        )
        trials = []
        for penalty in PENALTIES:
            fitted = fit(started, penalty, rounds).given(chosen="refined")
            fitted = fitted.bind(known=fitted.relation("trial_weights"), counts=test_counts)
            tried = fitted.bind(matches=fitted.relation("strengths"), answers=answers).keep("trial")
            trials.append(f"select * from {tried.relation('trial')}")
        best = scope.bind(trials=f"({' union all '.join(trials)})").value("penalty", "best_penalty")
        return float(best)
