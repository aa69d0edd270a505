"""Finds the table in rows of cells, as text files and spreadsheets hold them."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from emosql.engine.statements import literal
from emosql.errors import EmosqlError, counted
from emosql.messages import note
from emosql.reading.limits import LONGEST_LINE, check_width
from emosql.reading.source import Source
from emosql.store.settings import name_key

ROWS_SEARCHED_FOR_HEADER = 30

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
        # Under a row as full as this one, a match or two is more likely a document that says "text".
        as_full = sum(width >= widths[number] for width in widths[:number])
        in_a_table = best.fit[1] >= widths[number] or (as_full > 1 and widths[number] > 2)
        if found > best.fit[0] and found >= (3 if in_a_table else 2 if as_full else 1):
            best = Header([cell.strip() for cell in row], number + 1, (found, widths[number]))
    if not best.columns and any(widths):  # nothing fits: this only serves the error message
        number = next(number for number, width in enumerate(widths) if 2 * width >= max(widths))
        best = Header(rows[number], number + 1, (0, widths[number]))
    return best


def grid_source(
    name: str, header: Header, records: Records, relation: str, cells: list[str]
) -> Source:
    # With one column, a quoted empty cell is a row, and only an empty line is not.
    blank = (
        [f"coalesce(trim({cell}), '') = ''" for cell in cells]
        if cells[1:]
        else [f"{cells[0]} is null"]
    )
    is_blank = f"case {' '.join(f'when not ({test}) then false' for test in blank)} else true end"
    if header.rows_before_data and cells[1:]:
        is_blank += f" or {_is_header(header, cells)}"

    def locate(number: int) -> str:
        """Empty lines are not read, but a spreadsheet counts them."""
        rows = (row for row, record in enumerate(records(), 1) if record)
        below = (row for row in rows if row > header.rows_before_data)
        return f"row {next(islice(below, number - 1, None), number)}"

    return Source(name, relation, header.columns, cells, is_blank=is_blank, locate=locate)


def _is_header(header: Header, cells: list[str]) -> str:
    """Files that were joined end to end repeat their header, byte-order mark and all."""
    named = {cell: name for cell, name in zip(cells, header.columns, strict=True) if name}
    if len(named) < 2:
        return "false"
    last, name = list(named.items())[-1]
    # The quickest tests come first, and few rows get past them.
    return (
        f"case when strlen({last}) - {len(name.encode())} not between 0 and 8 then false "
        f"when not contains(lower({last}), lower({literal(name)})) then false "
        f"else list_transform([{', '.join(named)}], lambda c: lower(trim(c, ' \"\ufeff'))) "
        "is not distinct from "
        f"list_transform({literal(list(named.values()))}, lambda c: lower(c)) end"
    )


def tidied_source(name: str, header: Header, records: Records, scratch: Path) -> Source:
    """The rows under the header, checked one by one."""
    width = len(header.columns)
    check_width(width, name)
    named = max(number for number, column in enumerate(header.columns, 1) if column)

    def rows() -> Iterator[list[str]]:
        for row, record in enumerate(records(), 1):
            if row <= header.rows_before_data or not record:
                continue
            misshapen = len(record) < named or any(map(str.strip, record[width:]))
            if misshapen and any(map(str.strip, record)):
                raise EmosqlError(
                    f"{name}, row {row}: {counted(len(record), 'cell')}, where the table has "
                    f"{counted(width, 'column')}. Put text that holds the separator in quotes, "
                    "and delete lines that are not rows."
                )
            yield record

    relation = spooled(rows(), scratch)
    if header.rows_before_data > 1:
        note(f"{name}: the header is in row {header.rows_before_data}; rows above it are skipped.")
    return grid_source(name, header, records, relation, listed_cells(width))


def spooled(rows: Iterable[list[str]], scratch: Path) -> str:
    """Hands rows from Python to DuckDB, as a relation with the list `cells`."""
    path = scratch / "rows.jsonl"
    encode = json.JSONEncoder(ensure_ascii=False).encode
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f'{{"cells":{encode(row)}}}\n' for row in rows)
    return (
        f"read_json({literal(str(path))}, format = 'newline_delimited', "
        f"columns = {{cells: 'varchar[]'}}, maximum_object_size = {LONGEST_LINE})"
    )


def listed_cells(width: int) -> list[str]:
    return [f"cells[{number + 1}]" for number in range(width)]
