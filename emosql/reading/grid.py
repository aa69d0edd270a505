"""Finds the table in rows of cells, as text files and spreadsheets hold them."""

import csv
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from emosql.errors import EmosqlError
from emosql.messages import note
from emosql.reading.source import Source
from emosql.settings import MOST_DOCUMENT_BYTES, name_key
from emosql.statements import literal

ROWS_SEARCHED_FOR_HEADER = 30
LONGEST_LINE = 3 * MOST_DOCUMENT_BYTES

Records = Callable[[], Iterator[list[str]]]


@dataclass(frozen=True)
class Header:
    columns: list[str]
    rows_before_data: int
    fit: tuple[
        int, int
    ]  # the wanted columns that it has, then how many it has: the more the better


def find_header(rows: Sequence[list[str]], wanted: set[str], no_header: bool) -> Header:
    """The first row with the most wanted columns. Titles and notes may stand above it."""
    widths = [sum(bool(cell.strip()) for cell in row) for row in rows]
    if no_header:
        lengths = [len(row) for row, width in zip(rows, widths, strict=True) if width] or [0]
        columns = [str(number + 1) for number in range(max(lengths))]
        return Header(columns, 0, (min(lengths), 0))
    best = Header([], 0, (0, 0))
    for number, row in enumerate(rows):
        found = len(wanted & {name_key(cell) for cell in row})
        # One match under a row as full as this one is more likely a document that says "text".
        under_a_header = widths[number] <= max(widths[:number], default=0)
        if found > best.fit[0] and not (found == 1 and under_a_header):
            best = Header([cell.strip() for cell in row], number + 1, (found, widths[number]))
    if not best.columns and any(widths):  # nothing fits: this only serves the error message
        number = next(number for number, width in enumerate(widths) if 2 * width >= max(widths))
        best = Header(rows[number], number + 1, (0, widths[number]))
    return best


def csv_source(name: str, path: str, header: Header, records: Records, dialect: str) -> Source:
    """DuckDB reading a CSV file strictly, with nothing left for it to guess."""
    cells = [f"c{number}" for number in range(len(header.columns))]
    types = ", ".join(f"{cell}: 'varchar'" for cell in cells)
    relation = (
        f"read_csv({literal(path)}, columns = {{{types}}}, {dialect}, quote = '\"', escape = '\"', "
        "auto_detect = false, strict_mode = true, allow_quoted_nulls = false, "
        f"hive_partitioning = false, max_line_size = {LONGEST_LINE}, buffer_size = {LONGEST_LINE})"
    )
    # With one column, a quoted empty cell is a row, and only an empty line is not.
    blank = [f"coalesce(trim({cell}), '') = ''" for cell in cells] if cells[1:] else ["c0 is null"]
    is_blank = f"case {' '.join(f'when not ({test}) then false' for test in blank)} else true end"

    def locate(number: int) -> str:
        """DuckDB skips empty lines, which a spreadsheet counts."""
        rows = (row for row, record in enumerate(records(), 1) if record)
        below = (row for row in rows if row > header.rows_before_data)
        return f"row {next(islice(below, number - 1, None), number)}"

    return Source(name, relation, header.columns, cells, is_blank=is_blank, locate=locate)


def tidied_source(name: str, header: Header, records: Records, scratch: Path) -> Source:
    """Copies the rows under the header into a regular CSV file, and reads that."""
    width, tidy = len(header.columns), scratch / "tidy.csv"
    named = max(number for number, column in enumerate(header.columns, 1) if column)
    with tidy.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        for row, record in enumerate(records(), 1):
            if row <= header.rows_before_data or not record:
                continue
            if len(record) != width and any(map(str.strip, record)):
                if len(record) < named or any(map(str.strip, record[width:])):
                    raise EmosqlError(
                        f"{name}, row {row}: {len(record)} cells, where the table has {width} "
                        "columns. Put text that holds the separator in quotes, and delete lines "
                        "that are not rows."
                    )
            writer.writerow(record[:width] + [""] * (width - len(record)))
    if header.rows_before_data > 1:
        note(f"{name}: the header is in row {header.rows_before_data}; rows above it are skipped.")
    dialect = "header = false, delim = ',', parallel = false, new_line = '\\r\\n'"
    return csv_source(name, str(tidy), header, records, dialect)
