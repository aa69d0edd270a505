"""Fits the common model of `refined`, from zero or from lexicons."""

from collections.abc import Sequence
from functools import cached_property
from typing import Generic

from emosql.engine.scope import S
from emosql.model import lexicons, refining
from emosql.store.settings import Lexicon


class Fitter(Generic[S]):
    """Fits to one set of documents, which share all that comes before the penalty matters."""

    def __init__(self, prepared: S, given: Sequence[Lexicon], sample: S) -> None:
        """The lexicons' categories are weighed on the documents of `sample`."""
        self._scope, self._lexicons, self._sample = prepared, given, sample
        self._starts: dict[float | None, S] = {}

    def fitted(self, penalty: float, lexicon_penalty: float | None) -> S:
        """Binds `refined`, `intercepts` and `residuals`. No `lexicon_penalty` leaves the lexicons out."""
        fit = refining.fitted(self.started(lexicon_penalty), penalty)
        return fit.using(refined="total_weights") if lexicon_penalty else fit

    def started(self, lexicon_penalty: float | None) -> S:
        if lexicon_penalty not in self._starts:
            self._starts[lexicon_penalty] = refining.started(
                lexicons.from_lexicons(self._scope, self._regression.solved(lexicon_penalty))
                if lexicon_penalty
                else refining.from_zero(self._scope)
            )
        return self._starts[lexicon_penalty]

    @cached_property
    def _regression(self) -> lexicons.Regression:
        return lexicons.Regression(self._sample, self._lexicons)
