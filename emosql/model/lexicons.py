"""Runs sql/model/lexicon/: starting weights from what lexicons say of each word."""

from collections.abc import Sequence
from typing import Any

from emosql.engine.scope import Engine, S, Scope
from emosql.engine.statements import items, literal
from emosql.store.settings import Lexicon, name_key


class Regression:
    """The ridge of the shares on the categories' sums z: a D × D system, and so left to NumPy."""

    def __init__(self, scope: Scope[Engine], lexicons: Sequence[Lexicon]) -> None:
        """It sees the documents of `training`, whose `counts` are bound, and no other."""
        import numpy as np

        names = [f"share_{number}" for number, _ in enumerate(scope.emotions, 1)]
        voted = scope.engine.arrays(
            f"select doc, {items(names)} from {scope.relation('training')} as training order by doc"
        )
        sums = scope.engine.arrays(scope.select("category_sums"))
        self._expected = np.array(_expected_weights(lexicons, scope.emotions))
        z = np.zeros((len(voted["doc"]), len(self._expected)))
        z[np.searchsorted(voted["doc"], sums["doc"]), sums["category_id"] - 1] = sums["z"]
        errors = np.column_stack([voted[name] for name in names]) - z @ self._expected
        self._spread = np.where(z.std(axis=0) > 1e-12, z.std(axis=0), np.inf)
        z = (z - z.mean(axis=0)) / self._spread
        self._caution = np.array([caution for each in lexicons for caution in _cautions(each)])
        self._gram, self._cross = z.T @ z, z.T @ errors

    def solved(self, penalty: float) -> Any:
        """V, a row per category, in the units of the lexicons."""
        import numpy as np

        standardized = np.linalg.solve(self._gram + penalty * np.diag(self._caution), self._cross)
        return self._expected + standardized / self._spread[:, None]


def _cautions(lexicon: Lexicon) -> list[float]:
    """Most of a vector's dimensions say nothing of emotion, so each is trusted less than a category."""
    dimensions = len(lexicon.categories) - lexicon.named
    return [1.0] * lexicon.named + [max(10, dimensions / 10)] * dimensions


def _expected_weights(lexicons: Sequence[Lexicon], emotions: Sequence[str]) -> list[list[float]]:
    """V before any document: 0, except that our own weights for the same emotions are themselves."""
    keys = [name_key(emotion) for emotion in emotions]
    alike = [
        each
        for each in lexicons
        if each.intercepts and sorted(map(name_key, each.emotions)) == sorted(keys)
    ]
    return [
        [(lexicon in alike and name_key(category) == key) / (len(alike) or 1) for key in keys]
        for lexicon in lexicons
        for category in lexicon.categories
    ]


def from_lexicons(scope: S, category_weights: Any) -> S:
    """Binds `starting_weights` and their `errors`, and adds the lexicons' words to `frequencies`."""
    rows = items(
        f"({number}, {items(literal(float(weight)) for weight in row)})"
        for number, row in enumerate(category_weights, 1)
    )
    names = items(f"weight_{number}" for number, _ in enumerate(scope.emotions, 1))
    table = f"(select * from (values {rows}) as category_weights (category_id, {names}))"
    scope = scope.bind(category_weights=table).keep("lexicon_weights")
    scope = scope.using(lexicon_weights="lexicon_weights", known_terms="frequencies")
    widened = (
        scope.using(known_terms="with_lexicon_terms").unbind("frequencies").keep("frequencies")
    )
    scope = scope.bind(frequencies=widened.relation("frequencies"))
    scope = scope.using(starting_weights="starting_weights")
    return scope.bind(errors=scope.using(weights="starting_weights").relation("errors")).keep(
        "errors"
    )
