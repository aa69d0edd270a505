"""Finds the types that the views give to the input's other columns."""

from dataclasses import replace

from emosql.engine.duck import DuckScope
from emosql.reading.staging import Staging


def infer_types(scope: DuckScope, staging: Staging) -> None:
    """Widens each other column's type until it holds this input's values too."""
    for number in staging.present:
        other = staging.others[number]
        kinds = {other.type} - {None}
        for limit in ("limit 100", ""):  # the first rows are enough to show most text for text
            if "VARCHAR" not in kinds:
                cells = (
                    f"(select distinct other_{number} as cell from (from {staging.table} {limit}))"
                )
                kinds |= {kind for (kind,) in scope.bind(column_cells=cells).rows("column_type")}
        for narrow, wide in (("BIGINT", "DOUBLE"), ("DATE", "TIMESTAMP")):
            kinds -= {narrow} if wide in kinds else set()
        kind = "VARCHAR" if len(kinds) > 1 else next(iter(kinds), None)
        staging.others[number] = replace(other, type=kind)
