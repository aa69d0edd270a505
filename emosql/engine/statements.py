"""Turns the files in sql/ into statements. sql/README.md describes the notation.

This works on the text, not on a parse tree: a parser's import alone would take longer than a
small command does.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

FOLDS = {
    "sum": ("(", " + ", ")"),
    "any": ("(", " or ", ")"),
    "min": ("least(", ", ", ")"),
    "max": ("greatest(", ", ", ")"),
    "first": ("coalesce(", ", ", ")"),
    "list": ("[", ", ", "]"),
}
FOLD = re.compile(rf"\b({'|'.join(FOLDS)})_over_k\(")
STAND_IN = re.compile(r"_k\b")
COMMENT = re.compile(r"(?:^| +)-- .*$", re.MULTILINE)
STEP = re.compile(r"\b(\w+) as (?:materialized )?\(")
# The first branch passes over strings, where "from" is only a word.
SLOT = re.compile(r"'[^']*'|\b(from|join) (\w+)\b(?![.(])|\$(\w+)")
COLUMN = re.compile(r"(\$?\w+),?(?:  -- (.*))?$")
BRACKET = re.compile(r"'[^']*'|[()]")
OF_EMOTIONS = re.compile(r"\$(?:(?:name|number|emotion)_[k1]|emotion_count)$")


class Sql(str):
    """Text that is already SQL, and so goes into a statement without quotes."""


class Slices(NamedTuple):
    """Conditions that divide one of the tables that a file reads."""

    table: str
    conditions: Sequence[str]


def identifier(name: str) -> Sql:
    return Sql('"' + name.replace('"', '""') + '"')


def literal(value: object) -> Sql:
    match value:
        case Sql():
            return value
        case None:
            return Sql("null")
        case bool() | int():
            return Sql(str(value).lower())
        case float():
            return Sql(f"{value:.17e}")  # without an exponent it would be a decimal
        case datetime():
            return Sql(f"timestamp '{value}'")
        case list() | tuple():
            return Sql(f"[{', '.join(map(literal, value))}]")
        case _:
            return Sql("'" + str(value).replace("'", "''").replace("\0", "' || chr(0) || '") + "'")


def items(expressions: Iterable[str]) -> Sql:
    return Sql(", ".join(expressions))


def union(selects: Iterable[str]) -> Sql:
    return Sql(f"({' union all '.join(selects)})")


def enclosed(users_sql: str) -> Sql:
    """A user's query or condition as one term, whatever comment or semicolon it ends with."""
    return Sql(f"(\n{users_sql.strip().rstrip(';')}\n)")


@cache
def files() -> dict[str, Path]:
    folder = Path(import_module("emosql.sql").__path__[0])
    return {path.stem: path for path in folder.rglob("*.sql")}


@cache
def source(name: str) -> str:
    return files()[name].read_text(encoding="utf-8")


@cache
def columns(name: str) -> dict[str, str | None]:
    """The columns of a file's last select, each with the comment beside it."""
    select_list = source(name).rpartition("select\n")[2].partition("\nfrom ")[0]
    found = (COLUMN.search(line) for line in select_list.splitlines())
    return {column[1]: column[2] for column in found if column}


@cache
def reads(name: str) -> frozenset[str]:
    """The tables and $values in the body of a file, leaving out its own steps and the emotions'."""
    text = COMMENT.sub("", source(name))
    slots = {table or f"${value}" for _, table, value in SLOT.findall(text) if table or value}
    return frozenset(
        slot for slot in slots - set(STEP.findall(text)) if not OF_EMOTIONS.match(slot)
    )


def render(
    name: str,
    emotions: int,
    tables: Mapping[str, str],
    values: Mapping[str, object],
    sliced: Mapping[str, Slices],
) -> str:
    """The file `name` with its tables and $values filled in; an unbound file is inlined.

    A file that is `sliced` comes once for each slice, in a union.
    """
    outside = reads(name)

    def relation(table: str) -> str:
        return tables.get(table) or f"({render(table, emotions, tables, values, sliced)})"

    if name in sliced:
        table, conditions = sliced[name]
        others = {file: slices for file, slices in sliced.items() if file != name}
        parts = (f"(select * from {relation(table)} where {each})" for each in conditions)
        selects = (
            render(name, emotions, {**tables, table: part}, values, others) for part in parts
        )
        # They are all the same, and each is whole, where a binding stands between file and table.
        return " union all ".join(dict.fromkeys(selects))

    def fill(slot: re.Match[str]) -> str:
        keyword, table, value = slot.groups()
        if value in values:
            return literal(values[value])
        if value or (table in outside and table not in tables and table not in files()):
            raise LookupError(f"{name}.sql reads {table or slot[0]}, which is not bound.")
        if table not in outside:
            return slot[0]
        return f"{keyword} {relation(table)} as {table}"

    # One pass: what is filled in, users' text among it, is never searched again.
    return SLOT.sub(fill, _for_emotions(name, emotions))


@cache
def _for_emotions(name: str, emotions: int) -> str:
    lines = _unfolded(_inlined(COMMENT.sub("", source(name))), emotions).splitlines()
    return "\n".join(_repeated(line, emotions) for line in lines if line)


def _inlined(text: str) -> str:
    """Puts each step where it is read, if all are read once.

    DuckDB 1.4 takes twice as long to bind a query for each `with` that is inside another.
    """
    steps, tables = STEP.findall(text), [table for _, table, _ in SLOT.findall(text)]
    read_once = all(tables.count(name) == 1 for name in steps)
    if not (read_once and text.lstrip().startswith("with ")) or "materialized" in text:
        return text
    for name in steps:
        start = text.index(f"{name} as (") + len(f"{name} as (")
        end = _closing(text, start)
        before, after = re.split(rf"(?<=from |join ){name}\b(?!\.)", text[end:].removeprefix(","))
        text = f"{before}(\n{text[start:end]} as {name}{after}"
    return text


def _closing(text: str, start: int) -> int:
    """Where the bracket that is open at `start` has closed."""
    depth = 1
    for bracket in BRACKET.finditer(text, start):
        depth += {"(": 1, ")": -1}.get(bracket[0], 0)
        if not depth:
            return bracket.end()
    raise ValueError(f"A bracket is not closed: {text[start:]}")


def _copies(text: str, emotions: int) -> list[str]:
    return [STAND_IN.sub(f"_{number}", text) for number in range(1, emotions + 1)]


def _unfolded(text: str, emotions: int) -> str:
    while fold := FOLD.search(text):
        end = _closing(text, fold.end())
        opening, between, closing = FOLDS[fold[1]]
        terms = between.join(_copies(f"({text[fold.end() : end - 1]})", emotions))
        text = text[: fold.start()] + opening + terms + closing + text[end:]
    return text


def _repeated(line: str, emotions: int) -> str:
    if not STAND_IN.search(line):
        return line
    opening = "select " if line.lstrip().startswith("select ") else ""
    item = line.strip().removeprefix(opening).removesuffix(",")
    return opening + ", ".join(_copies(item, emotions)) + "," * line.endswith(",")
