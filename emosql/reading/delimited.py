"""CSV and TSV. DuckDB reads the regular files; Python's csv module tidies the rest for it."""

import csv
import mmap
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, islice

from emosql.engine.statements import literal
from emosql.errors import EmosqlError
from emosql.reading import grid
from emosql.reading.local_file import LocalFile
from emosql.reading.source import Source
from emosql.store.settings import MOST_DOCUMENT_BYTES, MOST_DOCUMENT_MB

SEPARATORS = ("\t", ",", ";", "|")
QUICK_LINE_BYTES = 1_000_000  # small buffers let all cores read even a small file


class BrokenQuotes(EmosqlError):
    pass


def delimited_source(file: LocalFile, wanted: set[str], no_header: bool) -> Source:
    csv.field_size_limit(max(csv.field_size_limit(), MOST_DOCUMENT_BYTES))
    # A tie means a single column, and then the file's name decides.
    usual = "\t" if file.suffix == ".tsv" else ","
    headers = {
        separator: grid.find_header(_first_rows(file, separator), wanted, no_header)
        for separator in dict.fromkeys((usual, *SEPARATORS))
    }
    separator, header = max(headers.items(), key=lambda item: item[1].fit)
    if not header.columns:
        raise file.empty_error()
    records = partial(_records, file, separator, strict=True)

    def tidied() -> Source:
        try:
            return grid.tidied_source(file.name, header, records, file.scratch)
        except BrokenQuotes:
            if separator != "\t":
                raise
        # Many programs write tab-separated text with no quoting, so a quote there is just text.
        return grid.tidied_source(file.name, header, partial(records, quotes=False), file.scratch)

    def quickly(parallel: bool, next_try: Callable[[], Source]) -> Source:
        cells = [f"c{number}" for number in range(len(header.columns))]
        relation = _read_csv(file, separator, cells, no_header, parallel)
        return replace(
            grid.grid_source(file.name, header, records, relation, cells), next_try=next_try
        )

    def serially() -> Source:
        return tidied() if _may_end_in_quotes(file, separator) else quickly(False, tidied)

    # The parallel reader refuses some valid files with line breaks in quotes.
    source = quickly(True, serially)
    # Tidying waits until the columns are known to be right, since it reads the whole file.
    return (
        source
        if _suits_duckdb(file, separator, header)
        else replace(source, relation="", next_try=tidied)
    )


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
    return (
        f"read_csv({literal(file.pattern)}, columns = {{{types}}}, header = {not no_header}, "
        f"delim = {literal(separator)}, quote = '\"', escape = '\"', compression = 'none', "
        "auto_detect = false, strict_mode = true, allow_quoted_nulls = false, "
        f"parallel = {parallel}, "
        f"hive_partitioning = false, max_line_size = {QUICK_LINE_BYTES}, "
        f"buffer_size = {4 * QUICK_LINE_BYTES})"
    )


def _first_rows(file: LocalFile, separator: str) -> list[list[str]]:
    rows: list[list[str]] = []
    with suppress(BrokenQuotes):  # the wrong separator can make anything of them
        rows.extend(islice(_records(file, separator, strict=False), grid.ROWS_SEARCHED_FOR_HEADER))
    return rows


def _records(
    file: LocalFile, separator: str, strict: bool, quotes: bool = True
) -> Iterator[list[str]]:
    with file.text(newline="") as lines:
        first = lines.readline().removeprefix("\ufeff")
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
