"""JSON and JSON Lines. DuckDB reads lists of records; Python finds them inside one big object."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import duckdb

from emosql.engine.duck import DuckDB, first_line
from emosql.engine.statements import literal
from emosql.errors import EmosqlError, listed
from emosql.reading import grid, limits, nested
from emosql.reading.local_file import LocalFile
from emosql.reading.source import Source
from emosql.store.settings import name_key

Record = dict[str, Any]

ADVICE = "For JSON of another shape, select its rows with --query and DuckDB's read_json."
DEEPEST_WRAPPING = 4
# An escaped backslash and a whole pair are passed over. What is left is half an emoji.
HALF_PAIR = re.compile(r"(\\\\|\\ud[89ab]..\\ud[c-f]..)|\\ud[89a-f]..", re.IGNORECASE)
SPACE = re.compile(r"\s*")


def json_source(engine: DuckDB, file: LocalFile, wanted: set[str]) -> Source:
    source, count, reason = None, 0, ""
    if not file.encoding:
        with suppress(duckdb.Error):  # the copy below mends it, or it is a real fault
            source, count = _records(engine, file)
    if not source:
        file = _mended(file)
        try:
            source, count = _records(engine, file)
        except duckdb.Error as error:
            reason = first_line(error).replace(str(file.path), file.name).partition(" Try ")[0]
    if not source or count == 1:
        rows = _unwrapped(file, wanted)
        if rows is not None:
            source, count = _records(engine, _as_lines(file, rows))
    if not source:
        if "maximum_object_size" in reason:
            raise limits.too_long(f"{file.name}, in one record")
        raise EmosqlError(f"{file.name} is not valid JSON. {reason}")
    if count and not source.columns:
        raise EmosqlError(f"{file.name} holds no records with named fields. {ADVICE}")
    return source


def _records(engine: DuckDB, file: LocalFile) -> tuple[Source, int]:
    """Also says how many there are."""
    relation = (
        f"read_json_objects({literal(file.pattern)}, format = 'auto', compression = 'none', "
        f"hive_partitioning = false, maximum_object_size = {limits.LONGEST_LINE})"
    )
    [(columns, count)] = engine.rows(
        f"with shapes as (select json_keys(json) as keys, count(*) as n from {relation} group by 1), "
        "places as (select unnest(keys) as key, generate_subscripts(keys, 1) as place from shapes) "
        "select coalesce(list(key order by place, key), []), (select coalesce(sum(n), 0) from shapes) "
        "from (select key, min(place) as place from places group by key)"
    )
    # Each value as it was written: left to guess, DuckDB would rewrite dates and ids.
    pointers = [nested.pointer([key]) for key in columns]
    cells = grid.listed_cells(len(columns))
    source = Source(
        file.name,
        f"(select json, json_extract_string(json, {literal(pointers)}) as cells from {relation})",
        columns,
        # Python writes a missing value of pandas as a bare NaN.
        [
            f"if({cell} = 'NaN' and json_type(json, {literal(path)}) <> 'VARCHAR', null, {cell})"
            for cell, path in zip(cells, pointers, strict=True)
        ],
        locate=lambda number: f"record {number}",
        as_json={
            at: f"if({cell} like '[%' or {cell} like '{{%', json_extract(json, {literal(path)}), null)"
            for at, (cell, path) in enumerate(zip(cells, pointers, strict=True))
        },
        advice=ADVICE,
    )
    return source, count


def _mended(file: LocalFile) -> LocalFile:
    """A copy in UTF-8, with no byte-order mark, old line ends or halves of emoji."""
    with file.path.open("rb") as stream:
        for _ in limits.checked_chunks(stream, file.name):
            pass
    copy = file.scratch / "plain.json"
    with file.text() as text, copy.open("w", encoding="utf-8") as target:
        rest = ""
        while (chunk := text.read(limits.CHUNK)) or rest:
            whole = rest + chunk
            end = max(whole.rfind('"'), whole.rfind("\n")) + 1 if chunk else len(whole)
            target.write(HALF_PAIR.sub(lambda found: found[1] or r"\ufffd", whole[:end]))
            rest = whole[end:]
    return replace(file, path=copy, encoding=None)


def _unwrapped(file: LocalFile, wanted: set[str]) -> list[Record] | None:
    """The records inside the file's one object. None if that is itself the record, or one of many."""
    if file.path.stat().st_size > limits.MOST_WRAPPED_JSON_MB * 2**20:
        raise EmosqlError(
            f"{file.name} is not valid JSON, or has one object over the limit of "
            f"{limits.MOST_WRAPPED_JSON_MB} MB. Write it as JSON Lines, a record a line."
        )
    whole = _only_value(file)
    if not isinstance(whole, dict):
        return None
    wanted = wanted - {"id"}  # a wrapper often has one too
    tables = {"the whole object": [whole], **dict(_tables(whole, wanted))}
    fits = {place: _fit(rows, wanted) for place, rows in tables.items()}
    most = max(fits.values())
    best = [place for place, fit in fits.items() if fit == most]
    if most and best[1:]:
        raise EmosqlError(f"{file.name} has these fields in {listed(best, 5)}. {ADVICE}")
    if tables[best[0]] and tables[best[0]][0] is not whole:
        return tables[best[0]]
    if whole and all(isinstance(value, list) and value[1:] for value in whole.values()):
        raise EmosqlError(f"{file.name} holds lists under {listed(whole)}, not records. {ADVICE}")
    return None


def _only_value(file: LocalFile) -> object:
    """None if there are several. Unlike DuckDB, Python knows the line of a fault."""
    with file.text() as stream:
        text = stream.read()
    decode, at, count, value = json.JSONDecoder().raw_decode, 0, 0, None
    try:
        while (space := SPACE.match(text, at)) and space.end() < len(text):
            value, at = decode(text, space.end())
            count += 1
    except json.JSONDecodeError as error:
        raise EmosqlError(
            f"{file.name} is not valid JSON at line {error.lineno}, column {error.colno}: "
            f"{error.msg.removesuffix(' at')}. Mend it there, or export it again."
        ) from error
    except (RecursionError, ValueError) as error:
        raise EmosqlError(f"Could not read {file.name}: {error}.") from error
    return value if count == 1 else None


def _tables(value: object, wanted: set[str], *keys: str) -> Iterator[tuple[str, list[Record]]]:
    """Each list of objects, and each object of objects, with the path to it."""
    place = "$." + ".".join(keys)
    if isinstance(value, list):
        if all(isinstance(row, dict) for row in value):
            yield place, value
    elif isinstance(value, dict) and len(keys) < DEEPEST_WRAPPING:
        rows = {key: row for key, row in value.items() if row is not None}
        if all(isinstance(row, dict) for row in rows.values()) and _fit([*rows.values()], wanted):
            yield place, [{"key" if "id" in row else "id": key} | row for key, row in rows.items()]
            return
        for key, inner in rows.items():
            if name_key(key) not in wanted:
                yield from _tables(inner, wanted, *keys, key)


def _fit(rows: list[Record], wanted: set[str]) -> int:
    return len(wanted & set(map(name_key, {key for row in rows for key in row})))


def _as_lines(file: LocalFile, rows: list[Record]) -> LocalFile:
    path = file.scratch / "records.jsonl"
    encode = json.JSONEncoder(ensure_ascii=False).encode
    with path.open("w", encoding="utf-8") as lines:
        for number, row in enumerate(rows, 1):
            if lines.write(encode(row) + "\n") > limits.LONGEST_LINE:
                raise limits.too_long(f"{file.name}, record {number}")
    return replace(file, path=path)
