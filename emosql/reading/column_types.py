"""Finds the types that the views give to the input's other columns."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from emosql.engine.duck import DuckScope
from emosql.engine.statements import literal
from emosql.reading.source import NO_VALUE
from emosql.reading.staging import Staging
from emosql.store import other_columns
from emosql.store.settings import OtherColumn

ROWS_TRIED_FIRST = 100  # enough to show most text for text


def infer_types(scope: DuckScope, staging: Staging) -> None:
    """Widens each other column's type until it holds this input's values too."""
    others = staging.others
    # Whether 1.10 is a number depends on the stored fractions too.
    stored = [n for n in staging.present if others[n].in_documents and others[n].type == "DOUBLE"]
    known = {number: others[number].type for number in staging.present}
    rows = f"(from {staging.table} where not is_blank)"
    for number, kind in _widened(scope, known, rows, stored * ("stored" in scope.tables)).items():
        others[number] = replace(others[number], type=kind)


def narrowed(scope: DuckScope, others: Sequence[OtherColumn]) -> list[OtherColumn]:
    """A column that one odd value made text is a number again, or a date, once that value has gone."""
    doubted = [
        number
        for number, other in enumerate(others)
        if other.in_documents and other.type == "VARCHAR" and not other.stays_text
    ]
    found = _widened(scope, dict.fromkeys(doubted), scope.relation("stored"))
    return [replace(other, type=found.get(n, other.type)) for n, other in enumerate(others)]


def _widened(
    scope: DuckScope, known: Mapping[int, str | None], rows: str, also_stored: Sequence[int] = ()
) -> dict[int, str | None]:
    kinds = {number: {kind} for number, kind in known.items()}
    scope = scope.given(no_value=[*NO_VALUE, "nan", "#n/a"])
    for limit in (f"limit {ROWS_TRIED_FIRST}", ""):
        if numbers := [number for number, found in kinds.items() if "VARCHAR" not in found]:
            cells = _stacked(f"(from {rows} {limit})", numbers)
            if not limit and (stored := [number for number in numbers if number in also_stored]):
                cells += f" union all {_stacked(scope.relation('stored'), stored)}"
            for number, found in scope.bind(column_cells=f"({cells})").rows("column_type"):
                kinds[number] |= set(found)
    return {number: other_columns.widest(found) for number, found in kinds.items()}


def _stacked(relation: str, numbers: list[int]) -> str:
    return (
        f"select unnest({literal(numbers)}) as number, "
        f"unnest([{other_columns.stored(numbers)}]) as cell from {relation}"
    )
