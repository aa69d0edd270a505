"""Input whose columns have types: Parquet, a query, a DataFrame."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

import duckdb

from emosql.engine.duck import DuckDB, first_line
from emosql.engine.statements import identifier, literal
from emosql.errors import EmosqlError
from emosql.reading.source import Source


@contextmanager
def typed_source(
    engine: DuckDB, name: str, relation: str, is_query: bool = False
) -> Iterator[Source]:
    try:
        columns = engine.columns(relation)
    except duckdb.Error as error:
        raise EmosqlError(f"Could not read {name}: {first_line(error)}") from error
    typed = [(at, identifier(column), kind) for at, (column, kind) in enumerate(columns)]
    has_zones = is_query or any("WITH TIME ZONE" in kind for _, kind in columns)
    with _in_utc(engine) if has_zones else nullcontext():
        yield Source(
            name,
            relation,
            [column for column, _ in columns],
            [_as_text(column, kind) for _, column, kind in typed],
            frozenset(at for at, _, kind in typed if kind == "VARCHAR"),
            as_json={at: f"to_json({column})" for at, column, kind in typed if _is_nested(kind)},
            not_utf8={
                at: f"{column} is not null"
                + f" and try(decode({column})) is null" * (kind == "BLOB")
                for at, column, kind in typed
                if kind in ("BLOB", "BLOB[]")
            },
        )


def _is_nested(kind: str) -> bool:
    return kind.endswith("]") or kind.startswith(("STRUCT", "MAP", "JSON", "VARIANT"))


def _as_text(column: str, kind: str) -> str:
    text = f"cast({column} as varchar)"
    if kind == "BLOB":  # some Parquet writers do not mark their strings as UTF-8
        return f"coalesce(try(decode({column})), {text})"
    if kind.startswith(("DOUBLE", "FLOAT", "DECIMAL")):
        # pandas turns the id 7 into 7.0. And a typed 1.203 must not look as if it might be 1203.
        return rf"regexp_replace(regexp_replace({text}, '\.0+$', ''), '\.\d\d\d$', '\00')"
    return text


@contextmanager
def _in_utc(engine: DuckDB) -> Iterator[None]:
    """DuckDB spells a moment in the machine's zone, and nothing stored may depend on that."""
    [(zone,)] = engine.rows("select current_setting('TimeZone')")
    engine.run("set session TimeZone = 'UTC'")
    try:
        yield
    finally:
        engine.run(f"set session TimeZone = {literal(zone)}")
