"""From word counts and votes to the model, on any engine."""

from emosql.engine.scope import S
from emosql.messages import progress
from emosql.model import audiences, refining, trial
from emosql.model.fitting import Fitter
from emosql.model.penalties import Choice
from emosql.store.settings import Settings

LEARNED = ("model", "summary", "ranges")
LEARNED_OF_AUDIENCES = ("audiences", "audience_weights")
AVERAGE_STORIES = 20


def learn(scope: S, settings: Settings, refine: bool = True, tell: bool = False) -> S:
    """Binds what is LEARNED from `training`, and from no other document.

    The papers' methods can do without `refine`, and scoring without `tell`, which finds the lifts.
    """
    learning = scope.unbind(*LEARNED).keep("training").using(training="training")
    if refine:
        fit = _refined(learning, settings, tell)
    else:
        fit = _summed(learning, tell).using(
            intercepts="no_intercepts", refined="unrefined", held_out="no_held_out"
        )
        fit = _noting(fit, Choice())
    names = LEARNED + LEARNED_OF_AUDIENCES * bool(refine and settings.audience)
    return scope.bind(**{name: fit.relation(name) for name in names})


def _summed(scope: S, tell: bool) -> S:
    progress("Summing the dictionaries")
    scope = scope.keep("word_sums").using(word_sums="word_sums", doc_freqs="word_sums")
    scope = refining.prepared(scope)
    return scope.bind(lifts=_lifts(scope) if tell else scope.relation("no_lifts"))


def _refined(learning: S, settings: Settings, tell: bool) -> S:
    sample = trial.sampled(learning, settings)
    with trial.running(sample, settings) as outcome:  # meanwhile, all that needs no setting
        common = _summed(learning, tell)
        names = ("training", "counts", "lexicon_values") if settings.lexicons else ()
        seen = common.bind(**{name: sample.relation(name) for name in names})
        fitter = Fitter(common, settings.lexicons, seen)
        if not settings.lexicons:
            fitter.started(None)
        choice, held_out = outcome()

    progress("Refining the dictionary")
    fit = fitter.fitted(choice.penalty, choice.lexicon_penalty)
    if settings.audience:
        progress("Refining each audience's")
        fit = audiences.fitted(fit, choice.audience_penalty)
    return _noting(fit, choice).bind(held_out=held_out)


def _noting(scope: S, choice: Choice) -> S:
    return scope.given(**vars(choice)).keep("summary")


def _lifts(scope: S) -> str:
    scope = scope.given(average_stories=AVERAGE_STORIES).keep("promising_counts", "witnesses")
    features = scope.using(counts="witness_counts").keep("features").relation("features")
    return scope.bind(features=features).keep("retellings", "surplus").relation("lifts")
