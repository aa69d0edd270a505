"""The first paper's experiments: training sizes, pruning against a random control, and t-tests."""

from emosql.analysis import evaluation
from emosql.analysis.slicing import NO_SLICES
from emosql.engine.duck import DuckScope
from emosql.engine.statements import literal
from emosql.errors import EmosqlError
from emosql.model.learning import learn
from emosql.reading import Batch
from emosql.store.database import Store

SHARES = [tenths / 10 for tenths in range(1, 10)]
PAPER_METHODS = ("rtf", "rtf-max", "rtf-ave", "rtf-min", evaluation.BASELINE)
ORDER = ("rtf", "rtf-max", "rtf-ave", "rtf-min", "random", evaluation.BASELINE)


def run(store: Store, test_file: Batch | None, seed: int) -> DuckScope:
    """Binds `sweep`. Each share is tested on the file, or else on the rest of the shuffle."""
    store.require_documents("--sweep")
    scope = store.scope.given(seed=seed, methods=ORDER).keep("training", "shuffle")
    if not scope.value(f"max(place) >= {SHARES[-1]}", "shuffle"):
        raise EmosqlError("--sweep needs ten or more different texts. Load more documents.")
    on_file = evaluation.test_file(store, test_file) if test_file else None
    rows = (_rows(store, scope, share, on_file) for share in SHARES)
    return scope.bind(sweep=evaluation.stacked(scope, "sweep", rows))


def _rows(store: Store, scope: DuckScope, share: float, on_file: DuckScope | None) -> str:
    training = scope.where("shuffle", f"place < {literal(share)}")
    learned = learn(scope.bind(training=training), store.settings, refine=False)
    learned = learned.keep("model", "random_pruning")
    if on_file:
        names = ("answers", "counts", "lengths")
        tested = learned.bind(**{name: on_file.relation(name) for name in names})
    else:
        rest = scope.where("shuffle", f"place >= {literal(share)}")
        tested = evaluation.with_answers(learned, rest)
    on_training = _metrics(evaluation.with_answers(learned, training))
    measured = learned.bind(on_training=on_training, on_test=_metrics(tested))
    return measured.given(share=share).select("sweep_row")


def _metrics(scope: DuckScope) -> str:
    scope = scope.bind(slices=NO_SLICES, training_slices=NO_SLICES)
    scope = scope.using(candidates="answers").given(every=None)
    control = scope.using(model="random_pruning")
    outcomes = (
        f"(from {evaluation.outcomes(scope, PAPER_METHODS)} union all "
        f"select * replace ('random' as method) from {evaluation.outcomes(control, ['rtf-min'])})"
    )
    return scope.bind(outcomes=outcomes).relation("metrics")


def tables(scope: DuckScope) -> tuple[str, str]:
    order = f"training_share, list_position({literal(ORDER)}, method)"
    return f"from {scope.relation('sweep')} order by {order}", _tests(scope)


def _tests(scope: DuckScope) -> str:
    from scipy.special import stdtr  # SQL has no t distribution

    scope = scope.keep("paired_tests")
    tests = scope.relation("paired_tests")
    found = scope.engine.rows(
        f"select distinct t, degrees_of_freedom from {tests} where t is not null"
    )
    chances = " ".join(
        f"when {literal(t)} then {literal(float(2 * stdtr(freedom, -abs(t))))}"
        for t, freedom in found
    )
    p = f"case t {chances} end" if chances else "cast(null as double)"
    return f"select *, {p} as p from {tests} order by metric, method desc, versus desc"
