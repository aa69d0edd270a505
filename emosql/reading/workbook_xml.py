"""What calamine cannot tell of a zipped workbook: an oversized cell, or a formula with no value."""

import re
import zlib
from collections.abc import Iterator
from functools import reduce
from pathlib import PurePosixPath
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile, is_zipfile

from emosql.errors import EmosqlError
from emosql.reading import limits
from emosql.reading.local_file import LocalFile, first_bytes

CELL_END = re.compile(rb".*</(?:\w+:)?(?:c|si|table-cell)>", re.DOTALL)
FORMULA = re.compile(
    rb'<c r="([A-Z]+)(\d+)"([^>]*)>\s*<f\b[^>]*(?:/>|>[^<]*</f>)\s*(?:<v>([^<]*)</v>|<v ?/>|</c>)'
)
ROWS_SPANNED = re.compile(rb'number-rows-spanned="(?!1")')


def is_ods(file: LocalFile) -> bool:
    return file.suffix == ".ods" or b"opendocument.spreadsheet" in first_bytes(file.path)


def checked_formulas(file: LocalFile) -> dict[str, dict[int, int]]:
    """By sheet and column, the last row whose formula was never calculated. Checks sizes too."""
    if not is_zipfile(file.path):
        return {}
    try:
        with ZipFile(file.path) as book:
            parts = [name for name in book.namelist() if _holds_cells(name)]
            index = "xl/workbook.xml"
            workbook = b"".join(_pieces(book, index, file)) if index in book.namelist() else b""
            # Libraries that cannot calculate ask the spreadsheet to, and some store 0 meanwhile.
            is_stale = b'fullCalcOnLoad="1"' in workbook
            rows = {PurePosixPath(p).name: _uncalculated(book, p, file, is_stale) for p in parts}
            if not any(rows.values()):
                return {}
            links = ElementTree.fromstring(book.read("xl/_rels/workbook.xml.rels"))
            targets = {link.get("Id"): PurePosixPath(link.get("Target", "")).name for link in links}
            return {
                sheet.get("name", ""): rows.get(targets[link], {})
                for sheet in ElementTree.fromstring(workbook).iterfind(".//{*}sheet")
                for key, link in sheet.items()
                if key.endswith("}id")
            }
    except (BadZipFile, KeyError, RuntimeError, ElementTree.ParseError, zlib.error) as error:
        raise EmosqlError(
            f"{file.name} is not a readable spreadsheet ({error}). Save it again as xlsx or CSV."
        ) from error


def _holds_cells(part: str) -> bool:
    return bool(re.search(r"(worksheets/[^/]+|sharedstrings|^content)\.xml$", part.lower()))


def _uncalculated(book: ZipFile, part: str, file: LocalFile, is_stale: bool) -> dict[int, int]:
    empty: dict[int, int] = {}
    zeros: dict[int, int] = {}
    for piece in _pieces(book, part, file):
        if part == "content.xml" and ROWS_SPANNED.search(piece):
            raise EmosqlError(f"{file.name} has cells merged over rows. Save it as xlsx.")
        for letters, row, attributes, value in FORMULA.findall(piece) if b"<f" in piece else []:
            column = reduce(lambda number, letter: 26 * number + letter - 64, letters, 0) - 1
            if not value and b't="str"' not in attributes:
                empty[column] = int(row)
            elif value == b"0":
                zeros[column] = int(row)
            else:
                is_stale = False
    return zeros | empty if is_stale else empty


def _pieces(book: ZipFile, part: str, file: LocalFile) -> Iterator[bytes]:
    """A part's XML, cut between cells."""
    rest = b""
    with book.open(part) as stream:
        while chunk := stream.read(limits.CHUNK):
            cells = CELL_END.match(chunk)
            # Empty cells and lists of links have no such end, but they have no text either.
            is_markup = chunk.count(b'"/>') + chunk.count(b'" />') > 100 and b"</t>" not in chunk
            end = cells.end() if cells else len(chunk) * is_markup
            if end:
                yield rest + chunk[:end]
                rest = b""
            rest += chunk[end:]
            if len(rest) > limits.LONGEST_LINE:
                raise limits.too_long(f"{file.name}, in one cell")
    yield rest
