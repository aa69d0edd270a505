"""Finds the types that the views give to the input's other columns."""

from dataclasses import replace

from emosql.engine.duck import DuckScope
from emosql.engine.statements import literal
from emosql.reading.source import NO_VALUE
from emosql.reading.staging import Staging
from emosql.store import other_columns

ROWS_TRIED_FIRST = 100  # enough to show most text for text


def infer_types(scope: DuckScope, staging: Staging) -> None:
    """Widens each other column's type until it holds this input's values too."""
    others = staging.others
    kinds = {number: {others[number].type} for number in staging.present}
    scope = scope.given(no_value=[*NO_VALUE, "nan", "#n/a"])
    for limit in (f"limit {ROWS_TRIED_FIRST}", ""):
        if numbers := [n for n in staging.present if "VARCHAR" not in kinds[n]]:
            cells = _stacked(f"(from {staging.table} where not is_blank {limit})", numbers)
            # Whether 1.10 is a number depends on the stored fractions too.
            stored = [n for n in numbers if others[n].in_documents and others[n].type == "DOUBLE"]
            if stored and not limit and "stored" in scope.tables:
                cells += f" union all {_stacked(scope.relation('stored'), stored)}"
            for number, found in scope.bind(column_cells=f"({cells})").rows("column_type"):
                kinds[number] |= set(found)
    for number, found in kinds.items():
        others[number] = replace(others[number], type=other_columns.widest(found))


def _stacked(relation: str, numbers: list[int]) -> str:
    return (
        f"select unnest({literal(numbers)}) as number, "
        f"unnest([{other_columns.stored(numbers)}]) as cell from {relation}"
    )
