"""Turns what the user named into sources, whatever the format."""

import codecs
import glob
import os
import re
import sys
from collections.abc import Generator, Iterator
from contextlib import AbstractContextManager, ExitStack, nullcontext, suppress
from dataclasses import replace
from pathlib import Path
from typing import TextIO

import duckdb

from emosql.engine.duck import DuckDB
from emosql.engine.statements import enclosed, literal
from emosql.errors import EmosqlError, quoted
from emosql.messages import note
from emosql.reading import grid, limits, nested
from emosql.reading.delimited import delimited_source
from emosql.reading.json_records import json_source
from emosql.reading.local_file import STDIN, LocalFile, first_bytes, local_file
from emosql.reading.source import Input, Inputs, PartOfFile, Source
from emosql.reading.typed import typed_source
from emosql.store.settings import MOST_DOCUMENT_BYTES

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
JSON = (".json", ".jsonl", ".ndjson")
# Spark's unfinished parts and its log, and what macOS adds to a zip file.
WORK_FOLDERS = ("_temporary", "_spark_metadata", "__MACOSX")


def paths(pattern: str, advice: str = "Check the name and the folder.") -> list[str]:
    """The files that a name, a folder or a glob stands for, in order."""
    # Unlike Path's, these tests put up with a name that is too long to be one.
    folder = os.path.isdir(pattern)  # noqa: PTH112
    if pattern == STDIN or (os.path.exists(pattern) and not folder):  # noqa: PTH110
        return [pattern]
    search = f"{glob.escape(pattern)}/**" if folder else os.path.expanduser(pattern)  # noqa: PTH111
    found = map(Path, sorted(glob.glob(search, recursive=True), key=_as_people_count))  # noqa: PTH207
    unasked = set(WORK_FOLDERS) - set(Path(pattern).parts)
    files = [
        str(path)
        for path in found
        if path.is_file() and not _is_marker(path) and unasked.isdisjoint(path.parts)
    ]
    if not files:
        raise EmosqlError(f"There is no file {pattern}. {advice}")
    return files


def _as_people_count(name: str) -> str:
    """The last file wins an update, so day9.csv must come before day10.csv."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), name)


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
        if not isinstance(item, str | os.PathLike):
            found.append(item)
        elif inputs.plain_text and not re.search(r"\.[a-zA-Z]\w*$", os.fspath(item)):
            found += paths(os.fspath(item), "To score a text that you type, use emosql explain.")
        else:
            found += paths(os.fspath(item))
    return found


def named_files(inputs: Inputs) -> list[str]:
    """Every file that the input may read, those that a query names included."""
    if inputs.query:
        strings = [max(pair) for pair in re.findall(r"'([^']+)'|\"([^\"]+)\"", inputs.query)]
        names = strings + re.findall(r"\w+(?:\.\w+)+", inputs.query)  # as in: from posts.csv
        patterns = map(os.path.expanduser, names)
        return [path for each in patterns for path in glob.glob(each, recursive=True)]  # noqa: PTH207
    return [item for item in expanded(inputs) if isinstance(item, str)] if inputs else []


def sources(engine: DuckDB, inputs: Inputs, wanted: set[str], scratch: Path) -> Generator[Source]:
    """Each source is good until the next is asked for."""
    if inputs.query:
        with typed_source(engine, "--query", enclosed(inputs.query), is_query=True) as source:
            limits.check_width(len(source.columns), source.name)
            yield source
        return
    wanted, items = nested.with_parents(wanted), expanded(inputs)
    for item in items:
        with ExitStack() as stack:
            if isinstance(item, str):
                file = local_file(item, inputs.encoding, scratch)
                if inputs.lines or (inputs.plain_text and (item == STDIN or file.suffix == ".txt")):
                    source = _text_source(file, inputs.lines or item == STDIN, len(items) == 1)
                else:
                    source = stack.enter_context(_file_source(engine, file, inputs, wanted))
            elif isinstance(item, PartOfFile):
                relation = stack.enter_context(engine.registered(item.rows))
                source = stack.enter_context(typed_source(engine, item.name, relation))
                source = replace(source, locate=item.locate)
            elif "pandas" in sys.modules and isinstance(item, sys.modules["pandas"].DataFrame):
                from emosql.reading.frames import frame_source

                source = stack.enter_context(frame_source(engine, item, wanted))
            elif hasattr(item, "columns"):
                relation = stack.enter_context(engine.registered(item))
                source = stack.enter_context(typed_source(engine, "DataFrame", relation))
            else:
                raise EmosqlError(
                    f"Input must be a path or a DataFrame, not {type(item).__name__}."
                )
            limits.check_width(len(source.columns), source.name)
            yield source


def _file_source(
    engine: DuckDB, file: LocalFile, inputs: Inputs, wanted: set[str]
) -> AbstractContextManager[Source]:
    start = first_bytes(file.path).removeprefix(codecs.BOM_UTF8).lstrip()
    if not start:
        raise file.empty_error()
    if file.suffix == ".parquet" or start.startswith(b"PAR1\x15"):
        _check_sizes(engine, file)
        relation = f"read_parquet({literal(file.pattern)}, hive_partitioning = false)"
        return typed_source(engine, file.name, relation)
    if file.suffix in WORKBOOKS or start.startswith(b"PK\x03\x04"):
        from emosql.reading.workbook import workbook_source

        return nullcontext(workbook_source(file, wanted, inputs.no_header, inputs.sheet))
    if file.suffix in JSON or (file.suffix not in (".csv", ".tsv") and start[:1] in b"[{"):
        return nullcontext(json_source(engine, file, wanted))
    return nullcontext(delimited_source(file, wanted, inputs.no_header))


def _check_sizes(engine: DuckDB, file: LocalFile) -> None:
    """Parquet's footer has no cell's size. But if the mean is too large, nothing need be unpacked."""
    with suppress(duckdb.Error):  # reading it will say what is wrong
        for (column,) in engine.rows(
            f"select path_in_schema from parquet_metadata({literal(file.pattern)}) "
            f"where total_uncompressed_size > greatest(num_values, 1) * {limits.LONGEST_LINE}"
        ):
            raise limits.too_long(f"{file.name}, column {quoted(column)}")


def _text_source(file: LocalFile, by_line: bool, is_alone: bool) -> Source:
    def rows(stream: TextIO) -> Iterator[list[str]]:
        most = MOST_DOCUMENT_BYTES + 1
        texts = iter(lambda: stream.readline(most), "") if by_line else [stream.read(most)]
        for number, text in enumerate(texts, 1):
            if len(text := text.removesuffix("\n")) == most:
                raise limits.too_long(f"{file.name}, line {number}" if by_line else file.name)
            if is_alone and not by_line and "\n" in text.strip():
                note(f"{file.name} is one document. To score each of its lines, pass --lines.")
            yield [text]

    with file.text() as stream:
        relation = grid.spooled(rows(stream), file.scratch)
    [text] = grid.listed_cells(1)
    if by_line:
        return Source(file.name, relation, ["text"], [text], locate=lambda n: f"line {n}")
    return Source(file.name, relation, ["id", "text"], [literal(Path(file.name).name), text])
