"""From word counts and votes to the model, on any engine."""

from emosql.engine.scope import S
from emosql.messages import progress
from emosql.model import audiences, refining, trial
from emosql.model.fitting import Fitter
from emosql.store.settings import Settings

LEARNED = ("model", "summary", "ranges")
LEARNED_OF_AUDIENCES = ("audiences", "audience_weights")
AVERAGE_STORIES = 20


def learn(scope: S, settings: Settings, refine: bool = True, tell: bool = False) -> S:
    """Binds what is LEARNED from `training`, and from no other document.

    The papers' methods can do without `refine`, and scoring without `tell`, which finds the lifts.
    """
    learning = scope.unbind(*LEARNED).keep("training", "word_sums")
    learning = learning.using(training="training", word_sums="word_sums")
    common = refining.prepared(learning.using(doc_freqs="word_sums"))
    if refine:
        fit = _refined(learning, common, settings)
    else:
        fit = common.using(intercepts="no_intercepts", refined="unrefined", held_out="no_held_out")
        fit = _noting(fit, trial.Choice())
    progress("Summing the dictionaries")
    fit = fit.bind(lifts=_lifts(common) if tell else common.relation("no_lifts"))
    names = LEARNED + LEARNED_OF_AUDIENCES * bool(refine and settings.audience)
    return scope.bind(**{name: fit.relation(name) for name in names})


def _refined(learning: S, common: S, settings: Settings) -> S:
    sample = (
        learning.given(most_tried=trial.most_tried(settings))
        .keep("trial_documents")
        .using(trial_documents="trial_documents")
    )
    sample = (
        sample.using(training="trial_documents")
        .keep("training_counts")
        .using(counts="training_counts")
    )
    if settings.lexicons:
        sample = sample.keep("trial_values").using(lexicon_values="trial_values")
    choice, held_out = trial.choose(sample, settings)

    progress("Refining the dictionary")
    names = ("training", "counts", "lexicon_values") if settings.lexicons else ()
    seen = common.bind(**{name: sample.relation(name) for name in names})
    fit = Fitter(common, settings.lexicons, seen).fitted(choice.penalty, choice.lexicon_penalty)
    if settings.audience:
        progress("Refining each audience's")
        fit = audiences.fitted(fit, choice.audience_penalty)
    return _noting(fit, choice).bind(held_out=held_out)


def _noting(scope: S, choice: trial.Choice) -> S:
    return scope.given(**vars(choice)).keep("summary")


def _lifts(scope: S) -> str:
    scope = scope.given(average_stories=AVERAGE_STORIES).keep("promising_counts", "witnesses")
    features = scope.using(counts="witness_counts").keep("features").relation("features")
    return scope.bind(features=features).keep("retellings", "surplus").relation("lifts")
