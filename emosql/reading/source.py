"""What the reader is asked for, and what each format hands back to it."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeAlias, TypedDict

from emosql.errors import EmosqlError, require_choice

if TYPE_CHECKING:
    import pandas as pd

Input: TypeAlias = "str | os.PathLike[str] | pd.DataFrame"


@dataclass(frozen=True)
class PartOfFile:
    """Some of a file's rows, as Spark hands them to an executor."""

    name: str
    rows: object
    row_numbers: Sequence[int]

    def locate(self, number: int) -> str:
        return f"row {self.row_numbers[number - 1]}"


class ReadingOptions(TypedDict, total=False):
    """The keywords that load, predict and evaluate share. They are the CLI's flags."""

    encoding: str | None
    sheet: str | None
    no_header: bool
    date_order: str | None
    decimal: str | None


@dataclass(frozen=True)
class Inputs:
    """Where the rows are, and what a file cannot say of itself. None of it is remembered."""

    files: "Sequence[Input | PartOfFile]" = ()
    query: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    no_header: bool = False
    date_order: str | None = None
    decimal: str | None = None
    lines: bool = False
    plain_text: bool = False  # whether stdin and .txt files are documents, not tables

    def __post_init__(self) -> None:
        if self.files and self.query:
            raise EmosqlError("Give files or --query, not both.")
        if self.date_order is not None:
            require_choice("--date-order", self.date_order, ("dmy", "mdy", "ymd"))
        if self.decimal not in (None, ".", ","):
            raise EmosqlError("--decimal takes a point or a comma.")

    def __bool__(self) -> bool:
        return bool(self.files or self.query)


@dataclass(frozen=True)
class Source:
    """One file as a relation, with an expression per column that gives its cells as text."""

    name: str
    relation: str
    columns: list[str]
    cells: list[str]
    # Columns that the file itself declares as text, so that "123" there is not made a number.
    declared_text: frozenset[int] = frozenset()
    # Spreadsheets and text files have empty rows that mean nothing.
    is_blank: str = "false"
    locate: Callable[[int], str] = field(default=lambda number: f"row {number}")
    # The same file, read more slowly and more forgivingly.
    next_try: "Callable[[], Source] | None" = None
