"""Prints rows as a table, CSV or JSON."""

import shutil
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from emosql.cli.terminal import say, stop_spinner
from emosql.printable import printable, printable_lines

if TYPE_CHECKING:
    from emosql.engine.duck import DuckDB


@dataclass(frozen=True)
class Rows:
    columns: list[str]
    rows: list[tuple[Any, ...]]


class Spooled:
    """Output in a temporary file, so that a slow reader does not keep the database open."""

    def __init__(self) -> None:
        self._folder = TemporaryDirectory(prefix="emosql-")  # deleted with this object
        self.path = Path(self._folder.name) / "output"


def show(result: Rows | Spooled, display: Callable[[Rows], str] | None = None) -> None:
    """`display` takes the place of the plain table, never of CSV or JSON."""
    if isinstance(result, Rows):
        say(display(result) if display else aligned(result.columns, result.rows))
        return
    stop_spinner()
    if sys.stdout.isatty():  # a pipe or a file gets the text exactly
        with result.path.open(encoding="utf-8", newline="\n") as lines:
            sys.stdout.writelines(map(printable_lines, lines))
    else:
        with result.path.open("rb") as output:
            shutil.copyfileobj(output, sys.stdout.buffer)
    sys.stdout.flush()


def fetched(engine: "DuckDB", select: str) -> Rows:
    rows = engine.rows(select)
    return Rows([column[0] for column in engine.connection.description], rows)


def printer(format: str) -> Callable[["DuckDB", str], Rows | Spooled]:
    def spooled(engine: "DuckDB", select: str) -> Spooled:
        from emosql.output.writing import copy_as

        output = Spooled()
        copy_as(engine, select, output.path, f".{format}")
        return output

    return fetched if format == "table" else spooled


def as_text(cell: object) -> str:
    """A cell for people to read. A user's text cannot move the cursor."""
    match cell:
        case None:
            return ""
        case float():
            return f"{cell:.1e}" if 1e-12 < abs(cell) < 0.0005 else f"{cell:z.3f}"
        case list():
            return ", ".join(map(as_text, cell))
        case _:
            return printable(str(cell))


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def shortened(text: str | None, most: int) -> str:
    text = as_text(text)
    if width(text) <= most:
        return text
    from rich.cells import set_cell_size

    return set_cell_size(text, most - 1).rstrip() + "…"


def aligned(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """Every row and column, whatever the terminal's size. rich's tables take 1 ms a row."""
    columns = []
    for number, name in enumerate(header):
        is_number = any(isinstance(row[number], int | float) for row in rows)
        texts = [as_text(name), *(as_text(row[number]) for row in rows)]
        widths = list(map(width, texts))
        widest = max(widths)
        cells = [
            " " * (widest - size) + text if is_number else text + " " * (widest - size)
            for text, size in zip(texts, widths, strict=True)
        ]
        columns.append([cells[0], "─" * widest, *cells[1:]])
    return "\n".join("  ".join(line).rstrip() for line in zip(*columns, strict=True))
