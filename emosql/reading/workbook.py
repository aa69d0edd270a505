"""Spreadsheets: xlsx, and the older formats that calamine reads."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError

from emosql.errors import EmosqlError, listed, quoted
from emosql.reading import grid, workbook_xml
from emosql.reading.local_file import LocalFile
from emosql.reading.source import Source, number_as_text
from emosql.store.settings import name_key

Range = tuple[tuple[int, int], tuple[int, int]]


def workbook_source(
    file: LocalFile, wanted: set[str], no_header: bool, sheet: str | None
) -> Source:
    uncalculated = workbook_xml.checked_formulas(file)
    try:
        with file.path.open("rb") as stream:
            book = CalamineWorkbook.from_filelike(stream)
        if sheet is not None and sheet not in book.sheet_names:
            raise EmosqlError(
                f"{file.name} has no sheet {quoted(sheet)}. It has {listed(book.sheet_names)}: "
                "name one with --sheet."
            )
        names = book.sheet_names if sheet is None else [sheet]
        merges = not workbook_xml.is_ods(file)
        sheets = {name: book.get_sheet_by_name(name, load_merged_cells=merges) for name in names}
        merged = {name: sheets[name].merged_cell_ranges if merges else [] for name in names}
    except CalamineError as error:
        raise EmosqlError(
            f"{file.name} is not a readable spreadsheet ({error}). Save it again as xlsx or CSV."
        ) from error
    headers = {
        name: grid.find_header(
            list(_records(cells, merged[name], grid.ROWS_SEARCHED_FOR_HEADER)), wanted, no_header
        )
        for name, cells in sheets.items()
    }
    name, header = max(headers.items(), key=lambda item: item[1].fit)
    if not header.columns:
        raise file.empty_error()
    rivals = [other for other in headers if headers[other].fit[0] == header.fit[0] > 0]
    if len(rivals) > 1:
        raise EmosqlError(
            f"{file.name} has these columns on the sheets {listed(rivals)}. Name one with --sheet."
        )
    for number, column in enumerate(header.columns):
        row = uncalculated.get(name, {}).get(number, 0)
        if row > header.rows_before_data and name_key(column) in wanted:
            raise EmosqlError(
                f"{file.name}, row {row}: the formula in column {quoted(column)} has no stored "
                "value. Open the file in a spreadsheet, recalculate it and save it."
            )
    records = partial(_records, sheets[name], merged[name])
    return grid.tidied_source(file.name, header, records, file.scratch)


def _records(
    sheet: CalamineSheet, merged: list[Range], most: int | None = None
) -> Iterator[list[str]]:
    """A cell that is merged over several rows counts in each that has something of its own."""
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False, nrows=most, preserve_errors=True)
    for (top, column), (bottom, _) in merged:
        for row in rows[top + 1 : bottom + 1]:
            if column < len(row) and any(cell != "" for cell in row):
                row[column] = rows[top][column]
    return ([_as_text(cell) for cell in row] for row in rows)


def _as_text(cell: object) -> str:
    match cell:
        case CellError():
            return cell.value  # read as empty, #N/A would count as no votes
        case float():
            return number_as_text(cell)
        case datetime():  # stored as a fraction of a day, so the last digits are noise
            return str((cell + timedelta(milliseconds=500)).replace(microsecond=0))
        case _:
            return str(cell)
