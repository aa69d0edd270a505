"""One fold of the trial: it fits under any settings, and scores the documents that it held out."""

from functools import cached_property

from emosql.engine.scope import Engine, Scope
from emosql.model import audiences, refining, scoring
from emosql.model.fitting import Fitter
from emosql.store.settings import Settings

Penalties = tuple[float, float | None]  # λ, and μ where the lexicons are used


class Fold:
    """Learns from four fifths of the trial's documents, and keeps the other's `correlations`."""

    def __init__(self, sample: Scope[Engine], fifth: int, settings: Settings) -> None:
        self._settings = settings
        self._scope = sample.bind(
            training=sample.where("trial_documents", f"fifth <> {fifth}"),
            answers=sample.where("trial_documents", f"fifth = {fifth}"),
        )
        self._fits: dict[Penalties, tuple[Scope[Engine], Scope[Engine]]] = {}

    def common(self, penalty: float, lexicon_penalty: float | None) -> Scope[Engine]:
        if (penalty, lexicon_penalty) not in self._fits:
            fit = self._fitter.fitted(penalty, lexicon_penalty)
            self._fits[penalty, lexicon_penalty] = fit, self._scoring(fit).keep("correlations")
        return self._fits[penalty, lexicon_penalty][1]

    def by_audience(self, common: Penalties, penalty: float) -> Scope[Engine]:
        fit, _ = self._fits[common]
        scored = scoring.with_audiences(self._scoring(audiences.fitted(fit, penalty)))
        return scored.keep("correlations")

    @cached_property
    def _fitter(self) -> Fitter[Scope[Engine]]:
        scope = self._scope.keep("training_counts", "answer_counts")
        prepared = refining.prepared(
            scope.using(counts="training_counts", answer_counts="answer_counts")
        )
        return Fitter(prepared, self._settings.lexicons, sample=prepared)

    def _scoring(self, fit: Scope[Engine]) -> Scope[Engine]:
        return fit.using(weights="refined", summary="intercepts", counts="answer_counts")
