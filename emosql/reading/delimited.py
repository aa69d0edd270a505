"""CSV and TSV. DuckDB reads the regular files; Python's csv module tidies the rest for it."""

import csv
import mmap
import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import TextIO

from emosql.engine.statements import literal
from emosql.errors import EmosqlError
from emosql.messages import note
from emosql.reading import grid, limits
from emosql.reading.local_file import LocalFile
from emosql.reading.source import Source
from emosql.store.settings import MOST_DOCUMENT_BYTES, MOST_DOCUMENT_MB

SEPARATORS = ("\t", ",", ";", "|")
QUICK_LINE_BYTES = 1_000_000
# Small buffers let all cores read even a small file. But at each seam between two, a line break in
# quotes may mislead the parallel reader, and the file is then read again on one core.
BUFFER_STEP = 4 * QUICK_LINE_BYTES
BUFFERS_PER_FILE = 32
LARGEST_BUFFER = 12 * BUFFER_STEP


class BrokenQuotes(EmosqlError):
    pass


def delimited_source(file: LocalFile, wanted: set[str], no_header: bool) -> Source:
    csv.field_size_limit(max(csv.field_size_limit(), MOST_DOCUMENT_BYTES))
    # A tie means a single column, and then the file's name decides.
    usual = "\t" if file.suffix == ".tsv" else ","
    dialects = [(mark, True) for mark in dict.fromkeys((usual, *SEPARATORS))]
    dialects += [("\t", False)] * no_header  # then every row counts, and a stray quote hides some
    headers = [
        (separator, grid.find_header(_first_rows(file, separator, quotes), wanted, no_header))
        for separator, quotes in dialects
    ]
    separator, header = max(headers, key=lambda item: item[1].fit)
    if not header.columns:
        raise file.empty_error()
    limits.check_width(len(header.columns), file.name)
    tabs = (len(header.columns) - 1) * (separator == "\t")
    records = partial(_records, file, separator, strict=True)

    def tidied() -> Source:
        try:
            checked = partial(_unswallowed, records, tabs, file.name) if tabs else records
            return grid.tidied_source(file.name, header, checked, file.scratch)
        except BrokenQuotes:
            if separator != "\t":
                raise
        # Many programs write tab-separated text with no quoting, so a quote there is just text.
        return grid.tidied_source(file.name, header, partial(records, quotes=False), file.scratch)

    def quickly(parallel: bool, next_try: Callable[[], Source]) -> Source:
        cells = [f"c{number}" for number in range(len(header.columns))]
        relation = _read_csv(file, separator, cells, no_header, parallel)
        if tabs:  # the error sends the file on to the tidying
            split = " or ".join(f"contains({cell}, chr(9))" for cell in cells)
            relation = f"(from {relation} where if({split}, error('a tab in quotes'), true))"
        return replace(
            grid.grid_source(file.name, header, records, relation, cells), next_try=next_try
        )

    def serially() -> Source:
        return tidied() if _may_end_in_quotes(file, separator) else quickly(False, tidied)

    # The parallel reader refuses some valid files with line breaks in quotes.
    source = quickly(True, serially)
    # Tidying waits until the columns are known to be right, since it reads the whole file.
    if not _suits_duckdb(file, separator, header):
        source = replace(source, relation="", next_try=tidied)
    return source


def _unswallowed(records: grid.Records, tabs: int, name: str) -> Iterator[list[str]]:
    """A quote that opens one text and a stray one that ends another would make one cell of whole rows."""
    for row, record in enumerate(records(), 1):
        if any("\t" in cell for cell in record):
            lines = [line for line in re.split(r"[\r\n]", "\t".join(record)) if line]
            if lines[1:] and all(line.count("\t") == tabs for line in lines):
                note(f"{name}, row {row}: a quote would swallow whole rows, so quotes are text.")
                raise BrokenQuotes
        yield record


def _suits_duckdb(file: LocalFile, separator: str, header: grid.Header) -> bool:
    """Two kinds of file make DuckDB lose rows without an error, and so must never reach it.

    It takes a line break in the first row's quotes for the file's kind of line end, and it skips
    a last line that is longer than its buffer.
    """
    first_row = "".join(chain(*_first_rows(file, separator)[:1]))
    if file.encoding or header.rows_before_data > 1 or set(first_row) & set("\r\n"):
        return False
    stride = QUICK_LINE_BYTES // 2
    with file.path.open("rb") as lines:
        for position in range(0, file.path.stat().st_size, stride):
            lines.seek(position)
            if len(lines.readline(stride)) == stride:
                return False
    return True


def _may_end_in_quotes(file: LocalFile, separator: str) -> bool:
    """DuckDB's serial reader drops, without an error, all after a quote that is never closed.

    That quote would be the file's last one that is not doubled, and would start a cell.
    """
    with (
        file.path.open("rb") as stream,
        mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as content,
    ):
        at = content.rfind(b'"')
        while at > 0 and content[at - 1 : at] == b'"':
            at = content.rfind(b'"', 0, at - 1)
        return 0 <= at <= len(BOM_UTF8) or (
            at > 0 and content[at - 1] in f"{separator} \r\n".encode()
        )


def _read_csv(
    file: LocalFile, separator: str, cells: list[str], no_header: bool, parallel: bool
) -> str:
    """Strictly, with nothing left to guess."""
    types = ", ".join(f"{cell}: 'varchar'" for cell in cells)
    steps = 1 + file.path.stat().st_size // (BUFFERS_PER_FILE * BUFFER_STEP)
    return (
        f"read_csv({literal(file.pattern)}, columns = {{{types}}}, header = {not no_header}, "
        f"delim = {literal(separator)}, quote = '\"', escape = '\"', compression = 'none', "
        "auto_detect = false, strict_mode = true, allow_quoted_nulls = false, "
        f"parallel = {parallel}, "
        f"hive_partitioning = false, max_line_size = {QUICK_LINE_BYTES}, "
        f"buffer_size = {min(steps * BUFFER_STEP, LARGEST_BUFFER)})"
    )


def _first_rows(file: LocalFile, separator: str, quotes: bool = True) -> list[list[str]]:
    rows: list[list[str]] = []
    with suppress(BrokenQuotes):  # the wrong separator can make anything of them
        records = _records(file, separator, strict=False, quotes=quotes)
        rows.extend(islice(records, grid.ROWS_SEARCHED_FOR_HEADER))
    return rows


def _lines(stream: TextIO, name: str) -> Iterator[str]:
    for number, line in enumerate(iter(partial(stream.readline, limits.LONGEST_LINE), ""), 1):
        if len(line) == limits.LONGEST_LINE:
            raise limits.too_long(f"{name}, line {number}")
        yield line


def _records(
    file: LocalFile, separator: str, strict: bool, quotes: bool = True
) -> Iterator[list[str]]:
    with file.text(newline="") as stream:
        lines = _lines(stream, file.name)
        first = next(lines, "").removeprefix("\ufeff")
        reader = csv.reader(
            chain([first], lines),
            delimiter=separator,
            skipinitialspace=True,
            strict=strict,
            quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
        )
        row = 1
        try:
            for record in reader:
                yield record
                row += 1
        except csv.Error as error:
            cause = (
                f"a cell is over the limit of {MOST_DOCUMENT_MB} MB, or "
                if "limit" in str(error)
                else ""
            )
            raise BrokenQuotes(
                f"{file.name}, row {row}: {cause}a quote is not closed where its cell ends. "
                'Inside a quoted cell, write a quote as "".'
            ) from error
