"""Runs sql/model/learn/ and sql/model/refine/, on any engine: from word counts and votes to the model."""

from emosql.engine.scope import Engine, S, Scope
from emosql.messages import progress

PENALTIES = (0.3, 1.0, 3.0, 10.0, 30.0)  # the large ones keep text with no signal near the baseline
DEFAULT_PENALTY = 1.0
FEWEST_TO_CHOOSE = 100  # with fewer documents, chance would choose
ENOUGH_HELD_OUT = 750  # a small corpus holds out one fifth after another, until this many
# Stopping early regularizes. Pairs overlap their words, and take a round more to sort out.
ROUNDS = 2
ROUNDS_WITH_PAIRS = 3


def learn(scope: S, pairs: bool, refine: bool = True) -> S:
    """Binds `model` and `summary`, learned from `training` and from no other document."""
    scope = scope.snapshot("corpus", "frequencies")
    rounds = (ROUNDS_WITH_PAIRS if pairs else ROUNDS) if refine else 0
    penalty = choose_penalty(scope, rounds) if refine else DEFAULT_PENALTY
    progress("Refining the dictionary")
    fitted = fit(start_fit(scope), penalty, rounds)
    progress("Summing the dictionaries")
    scope = scope.bind(refined=fitted.relation("refined"), summary=fitted.relation("summary"))
    return scope.bind(model=f"({scope.select('model')})")


def start_fit(scope: S) -> S:
    """All that comes before the penalty matters."""
    scope = scope.given(method="refined").bind(known=scope.relation("frequencies"))
    return scope.snapshot("residuals", "pull")


def fit(scope: S, penalty: float, rounds: int) -> S:
    """Binds `refined` and `summary` after some rounds of conjugate gradient."""
    scope = scope.given(penalty=penalty)
    weights = scope.relation("unrefined")
    for number in range(rounds):
        if number:
            scope = scope.bind(residuals=scope.relation("next_residuals")).snapshot("pull")
        scope = scope.bind(previous=weights).snapshot("directions")
        moved = scope.bind(known=scope.relation("directions")).snapshot("responses")
        scope = scope.bind(responses=moved.relation("responses")).snapshot("step")
        weights = scope.relation("refined")
    return scope.bind(refined=weights).snapshot("summary")


def choose_penalty(scope: Scope[Engine], rounds: int) -> float:
    progress("Choosing the penalty")
    with scope.engine.scratch():
        scope = scope.snapshot("trial_documents")
        sizes = scope.engine.rows(
            f"select fifth, count(*) from {scope.relation('trial_documents')} "
            "group by fifth order by fifth"
        )
        if len(sizes) < 2 or sum(size for _, size in sizes) < FEWEST_TO_CHOOSE:
            return DEFAULT_PENALTY
        starts, held_out = [], 0
        for fifth, size in sizes:
            if held_out < ENOUGH_HELD_OUT:
                starts.append(_without_fifth(scope, fifth))
                held_out += size
        trials = []
        for penalty in PENALTIES:
            trials += [f"select * from {_trial(start, penalty, rounds)}" for start in starts]
            best = scope.bind(trials=f"({' union all '.join(trials)})").value(
                "penalty", "best_penalty"
            )
            if best != penalty:  # past the peak
                break
        return float(best)


def _without_fifth(scope: Scope[Engine], fifth: int) -> Scope[Engine]:
    training = scope.where("trial_documents", f"fifth <> {fifth}")
    answers = scope.where("trial_documents", f"fifth = {fifth}")
    scope = scope.bind(answers=answers, held_out_counts=counts_of(scope, answers))
    scope = scope.bind(training=training, counts=counts_of(scope, training))
    return start_fit(scope.snapshot("corpus", "frequencies"))


def _trial(start: Scope[Engine], penalty: float, rounds: int) -> str:
    scope = fit(start, penalty, rounds).given(chosen="refined")
    scope = scope.bind(known=scope.relation("refined"), counts=scope.relation("held_out_counts"))
    return scope.bind(matches=scope.relation("strengths")).snapshot("trial").relation("trial")


def counts_of(scope: Scope[Engine], documents: str) -> str:
    """A table of the `counts` of these documents alone."""
    among = f"doc in (select doc from {documents} as documents)"
    return scope.engine.table("counts", f"select * from {scope.relation('counts')} where {among}")
