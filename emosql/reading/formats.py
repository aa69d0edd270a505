"""Turns what the user named into sources, whatever the format."""

import codecs
import glob
import os
import re
import shutil
from collections.abc import Generator
from dataclasses import replace
from pathlib import Path

import duckdb

from emosql.engine.duck import DuckDB, first_line
from emosql.engine.statements import enclosed, identifier, literal
from emosql.errors import EmosqlError, quoted
from emosql.reading import grid
from emosql.reading.delimited import delimited_source
from emosql.reading.local_file import STDIN, LocalFile, first_bytes, local_file
from emosql.reading.source import Input, Inputs, PartOfFile, Source
from emosql.store.settings import MOST_DOCUMENT_BYTES

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
JSON = (".json", ".jsonl", ".ndjson")


def paths(pattern: str) -> list[str]:
    """The files that a name, a folder or a glob stands for, in order."""
    if pattern == STDIN or (Path(pattern).exists() and not Path(pattern).is_dir()):
        return [pattern]
    folder = Path(pattern).is_dir()
    search = f"{glob.escape(pattern)}/**" if folder else os.path.expanduser(pattern)  # noqa: PTH111
    found = map(Path, sorted(glob.glob(search, recursive=True)))  # noqa: PTH207
    files = [str(path) for path in found if path.is_file() and not _is_marker(path)]
    if not files:
        raise EmosqlError(f"There is no file {pattern}. Check the name and the folder.")
    return files


def _is_marker(path: Path) -> bool:
    """Spark leaves _SUCCESS and the like beside its output, and Excel ~$name beside an open file."""
    return path.name.startswith("~$") or (path.name.startswith("_") and not path.suffix)


def expanded(inputs: Inputs) -> "list[Input | PartOfFile]":
    if not inputs:
        raise EmosqlError("There is no input. Name a file, - for standard input, or a --query.")
    try:
        codecs.getreader(inputs.encoding or "utf-8")
    except LookupError:
        raise EmosqlError(
            f"--encoding {quoted(inputs.encoding)} is unknown. Try cp949, gb18030 or cp1252."
        ) from None
    found: list[Input | PartOfFile] = []
    for item in inputs.files:
        found.extend(paths(os.fspath(item)) if isinstance(item, str | os.PathLike) else [item])
    return found


def named_files(inputs: Inputs) -> list[str]:
    """Every file that the input may read, those that a query names in quotes included."""
    if inputs.query:
        strings = re.findall(r"'([^']+)'|\"([^\"]+)\"", inputs.query)
        return [path for pair in strings for path in glob.glob(max(pair), recursive=True)]  # noqa: PTH207
    return [item for item in expanded(inputs) if isinstance(item, str)] if inputs else []


def sources(engine: DuckDB, inputs: Inputs, wanted: set[str], scratch: Path) -> Generator[Source]:
    """Each source is good until the next is asked for."""
    if inputs.query:
        yield _typed_source(engine, "--query", enclosed(inputs.query))
        return
    for item in expanded(inputs):
        if isinstance(item, str):
            file = local_file(item, inputs.encoding, scratch)
            if inputs.lines or (inputs.plain_text and (item == STDIN or file.suffix == ".txt")):
                yield _text_source(file, inputs.lines or item == STDIN)
            else:
                yield _file_source(engine, file, inputs, wanted)
        elif isinstance(item, PartOfFile):
            with engine.registered(item.rows) as relation:
                yield replace(_typed_source(engine, item.name, relation), locate=item.locate)
        elif hasattr(item, "columns"):
            with engine.registered(item) as relation:
                yield _typed_source(engine, "DataFrame", relation)
        else:
            raise EmosqlError(f"Input must be a path or a DataFrame, not {type(item).__name__}.")


def _file_source(engine: DuckDB, file: LocalFile, inputs: Inputs, wanted: set[str]) -> Source:
    start = first_bytes(file.path).removeprefix(codecs.BOM_UTF8).lstrip()
    if not start:
        raise file.empty_error()
    if file.suffix == ".parquet" or start.startswith(b"PAR1\x15"):
        relation = f"read_parquet({literal(file.pattern)}, hive_partitioning = false)"
        return _typed_source(engine, file.name, relation)
    if file.suffix in WORKBOOKS or start.startswith(b"PK\x03\x04"):
        from emosql.reading.workbook import workbook_source

        return workbook_source(file, wanted, inputs.no_header, inputs.sheet)
    if file.suffix in JSON or (file.suffix not in (".csv", ".tsv") and start[:1] in b"[{"):
        return _json_source(engine, file)
    return delimited_source(file, wanted, inputs.no_header)


def _typed_source(engine: DuckDB, name: str, relation: str) -> Source:
    try:
        columns = engine.columns(relation)
    except duckdb.Error as error:
        raise EmosqlError(f"Could not read {name}: {first_line(error)}") from error
    cells = [_as_text(identifier(column), kind) for column, kind in columns]
    declared = frozenset(number for number, (_, kind) in enumerate(columns) if kind == "VARCHAR")
    return Source(name, relation, [column for column, _ in columns], cells, declared)


def _as_text(column: str, kind: str) -> str:
    text = f"cast({column} as varchar)"
    if kind.startswith(("DOUBLE", "FLOAT", "DECIMAL")):
        # pandas turns the id 7 into 7.0. And a typed 1.203 must not look as if it might be 1203.
        return rf"regexp_replace(regexp_replace({text}, '\.0+$', ''), '\.\d\d\d$', '\00')"
    return text


def _json_source(engine: DuckDB, file: LocalFile) -> Source:
    def records(file: LocalFile) -> Source:
        relation = (
            f"read_json_objects({literal(file.pattern)}, format = 'auto', compression = 'none', "
            f"hive_partitioning = false, maximum_object_size = {grid.LONGEST_LINE})"
        )
        keys = engine.rows(
            "select key from (select unnest(keys) as key, generate_subscripts(keys, 1) as place "
            f"from (select distinct json_keys(json) as keys from {relation})) "
            "group by key order by min(place), key"
        )
        columns = [key for (key,) in keys]
        # Each value as it was written: left to guess, DuckDB would rewrite dates and ids.
        pointers = ["/" + key.replace("~", "~0").replace("/", "~1") for key in columns]
        return Source(
            file.name,
            f"(select json_extract_string(json, {literal(pointers)}) as cells from {relation})",
            columns,
            grid.listed_cells(len(columns)),
            locate=lambda number: f"record {number}",
        )

    try:
        if not file.encoding:
            return records(file)
    except duckdb.Error:
        pass  # a byte-order mark or old line ends, which the copy below mends, or a real fault
    copy = file.scratch / "plain.json"
    with file.text() as text, copy.open("w", encoding="utf-8") as target:
        shutil.copyfileobj(text, target)
    try:
        return records(replace(file, path=copy))
    except duckdb.Error as error:
        reason = first_line(error).partition(f'{copy}", ')[2].partition(" Try ")[0]
        raise EmosqlError(
            f"{file.name} is not valid JSON, {reason or first_line(error)}"
        ) from error


def _text_source(file: LocalFile, by_line: bool) -> Source:
    # Each read stops just past the limit, which the reader then refuses.
    most = MOST_DOCUMENT_BYTES + 1
    with file.text() as stream:
        texts = iter(lambda: stream.readline(most), "") if by_line else iter([stream.read(most)])
        relation = grid.spooled(([text.removesuffix("\n")] for text in texts), file.scratch)
    [text] = grid.listed_cells(1)
    if by_line:
        return Source(file.name, relation, ["text"], [text], locate=lambda n: f"line {n}")
    return Source(file.name, relation, ["id", "text"], [literal(Path(file.name).name), text])
