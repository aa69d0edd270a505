"""Spreadsheets: xlsx, and the older formats that calamine reads."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError

from emosql.errors import EmosqlError, listed, quoted
from emosql.reading import grid
from emosql.reading.local_file import LocalFile
from emosql.reading.source import Source


def workbook_source(
    file: LocalFile, wanted: set[str], no_header: bool, sheet: str | None
) -> Source:
    try:
        with file.path.open("rb") as stream:
            book = CalamineWorkbook.from_filelike(stream)
        if sheet is not None and sheet not in book.sheet_names:
            raise EmosqlError(
                f"{file.name} has no sheet {quoted(sheet)}. It has {listed(book.sheet_names)}: "
                "name one with --sheet."
            )
        names = book.sheet_names if sheet is None else [sheet]
        sheets = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in names}
    except CalamineError as error:
        raise EmosqlError(
            f"{file.name} is not a readable spreadsheet ({error}). Save it again as xlsx or CSV."
        ) from error
    headers = {
        name: grid.find_header(
            list(_records(cells, grid.ROWS_SEARCHED_FOR_HEADER)), wanted, no_header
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
    return grid.tidied_source(file.name, header, partial(_records, sheets[name]), file.scratch)


def _records(sheet: CalamineSheet, most: int | None = None) -> Iterator[list[str]]:
    rows = sheet.to_python(skip_empty_area=False, nrows=most, preserve_errors=True)
    return ([_as_text(cell) for cell in row] for row in rows)


def _as_text(cell: object) -> str:
    match cell:
        case CellError():
            return cell.value  # read as empty, #N/A would count as no votes
        case float() if cell.is_integer():
            return str(int(cell))
        case float() if len(str(cell).partition(".")[2]) == 3:
            return f"{cell}0"  # a number cell is no 1.203 that might mean 1203
        case datetime():  # stored as a fraction of a day, so the last digits are noise
            return str((cell + timedelta(milliseconds=500)).replace(microsecond=0))
        case _:
            return str(cell)
