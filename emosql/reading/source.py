"""What the reader is asked for, and what each format hands back to it."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeAlias, TypedDict

from emosql.errors import EmosqlError, require_choice

if TYPE_CHECKING:
    import pandas as pd

Input: TypeAlias = "str | os.PathLike[str] | pd.DataFrame"

# How programs write that a number or a date is missing. In a text, id or label these are words.
NO_VALUE = ("na", "n/a", "<na>", "nat", "none", "null", "\\n")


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
    time_zone: str | None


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
    time_zone: str | None = None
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
    # By column, where the format can tell: a nested cell as JSON, and a test for stray bytes.
    as_json: Mapping[int, str] = field(default_factory=dict)
    not_utf8: Mapping[int, str] = field(default_factory=dict)
    # Conditions on a row, each with what is then wrong with it.
    misfits: Mapping[str, str] = field(default_factory=dict)
    # The columns that are paths into nested cells, each with a test that a row has its key.
    paths: Mapping[str, str] = field(default_factory=dict)
    advice: str = ""  # for when a column is missing


def number_as_text(number: float) -> str:
    """The id 7 is not 7.0, and a typed 1.203 must not look as if it might be 1203."""
    if number.is_integer():
        return str(int(number))
    return f"{number}0" if len(str(number).partition(".")[2]) == 3 else str(number)
