"""pandas DataFrames. DuckDB types an object column from a sample, and knows only some dtypes."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from emosql.engine.duck import DuckDB
from emosql.reading.source import Source, number_as_text
from emosql.reading.typed import typed_source
from emosql.store.settings import name_key

NESTED = (dict, list, tuple, set, np.ndarray)
# What a sample cannot mistake, by the names of pandas' infer_dtype.
UNIFORM = ("string", "bytes", "empty", "floating", "boolean")
MOMENTS = ("date", "datetime", "time", "timedelta")


@contextmanager
def frame_source(engine: DuckDB, frame: pd.DataFrame, wanted: set[str]) -> Iterator[Source]:
    missing = wanted - {name_key(str(name)) for name in frame.columns}
    levels = [name for name in frame.index.names if name and name_key(str(name)) in missing]
    frame = frame.reset_index(levels) if levels else frame.copy(deep=False)
    spelled, as_json = set(), set()
    for at, (name, column) in enumerate(list(frame.items())):
        is_wanted = name_key(str(name)) in wanted
        if not _needs_spelling(column, is_wanted):
            continue
        if not any(isinstance(value, NESTED) for value in column):
            spelled.add(at)
        elif is_wanted:
            as_json.add(at)
        else:
            continue
        spell = _as_json if at in as_json else _as_text
        cells = [None if gap else spell(v) for v, gap in zip(column, column.isna(), strict=True)]
        frame.isetitem(at, pd.array(cells, dtype="str"))
    with engine.registered(frame) as rows, typed_source(engine, "DataFrame", rows) as source:
        yield replace(
            source,
            cells=[
                f"json_extract_string({cell}, '$')" if at in as_json else cell
                for at, cell in enumerate(source.cells)
            ],
            declared_text=source.declared_text - spelled,
            as_json={**source.as_json, **{at: f"json({source.cells[at]})" for at in as_json}},
        )


def _needs_spelling(column: "pd.Series[Any]", is_wanted: bool) -> bool:
    dtype = column.dtype
    if isinstance(dtype, pd.CategoricalDtype):
        return dtype.categories.inferred_type in ("interval", "period", "mixed", "mixed-integer")
    if pd.api.types.is_object_dtype(dtype):
        kind = pd.api.types.infer_dtype(column)
        return kind not in UNIFORM and (is_wanted or kind not in MOMENTS)
    return (
        isinstance(dtype, pd.PeriodDtype | pd.IntervalDtype | pd.SparseDtype) or dtype.kind == "c"
    )


def _as_text(value: object) -> str:
    match value:
        case bool() | np.bool_():
            return str(value).lower()
        case float() | np.floating():
            return number_as_text(float(value))
        case bytes():
            return value.decode(errors="replace")
        case _:
            return str(value)


def _as_json(value: object) -> str:
    def plain(part: Any) -> object:
        if isinstance(part, np.ndarray | np.generic):
            return part.tolist()
        return sorted(part, key=str) if isinstance(part, set) else str(part)

    return json.dumps(value, ensure_ascii=False, default=plain)
