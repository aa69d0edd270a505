"""Readies sql/analysis/similar/, which `explain --similar` and the stored macro share."""

from emosql.engine.scope import S
from emosql.model import scoring
from emosql.model.methods import REFINED
from emosql.store import other_columns
from emosql.store.settings import Settings
from emosql.text import tokenizing


def with_neighbours(scope: S, settings: Settings, how_many: object) -> S:
    """Binds what `similar_rows` reads, given the `terms` of the texts asked about."""
    scope = scoring.choosing(scope, REFINED).using(weights="compared_weights")
    numbers = [number for number, other in enumerate(settings.others) if other.in_documents]
    others = other_columns.shown(settings.others, numbers, scope.columns("similar_rows"))
    asked = tokenizing.counted_by_spelling(scope).relation("features")
    return scope.bind(asked_features=asked).given(how_many=how_many, other_columns=others)
