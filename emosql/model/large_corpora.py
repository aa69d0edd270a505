"""Only speed, for millions of documents.

DuckDB joins by array index while the ids span about a million, and ten times slower beyond that.
"""

from dataclasses import replace

from emosql.engine.duck import DuckScope
from emosql.engine.statements import Slices

IDS_PER_SLICE = 1_000_000
MOST_SLICES = 20  # each one is planned apart
# The passes over the word counts: the table to divide for each, and by which id.
PASSES = {
    "voted_counts": ("training", "doc"),
    "scaled_counts": ("residuals", "doc"),
    "matches": ("weights", "word_id"),
    "sums": ("counts", "doc"),
}


def sliced(scope: DuckScope) -> DuckScope:
    """Runs those files once for each range of the stored ids, where there are several."""
    if not (by_doc := _ranges(scope, "doc", "stored")):
        return scope  # slices of the words alone gain nothing
    ranges = {"doc": by_doc, "word_id": _ranges(scope, "word_id", "vocabulary")}
    passes = {file: Slices(table, ranges[id]) for file, (table, id) in PASSES.items() if ranges[id]}
    return replace(scope, sliced=passes)


def _ranges(scope: DuckScope, id: str, table: str) -> list[str]:
    """They cover every id, as an audience's terms have ids of their own."""
    cuts = range(IDS_PER_SLICE, scope.value(f"coalesce(max({id}), 0)", table), IDS_PER_SLICE)
    if not 0 < len(cuts) < MOST_SLICES:
        return []
    between = (f"{id} > {low} and {id} <= {low + IDS_PER_SLICE}" for low in cuts[:-1])
    return [f"{id} <= {cuts[0]}", *between, f"{id} > {cuts[-1]}"]
