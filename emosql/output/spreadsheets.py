"""Keeps a spreadsheet from running the text in a CSV or TSV file as a formula."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import duckdb

from emosql.engine.duck import DuckDB
from emosql.engine.scope import Scope
from emosql.engine.statements import identifier, items
from emosql.errors import counted
from emosql.messages import note

SIGNS = "-=+@＝＋－＠"
BLANKS = " \t\r\n"  # which a spreadsheet may trim
FORMULA = f"^[{BLANKS}]*[{SIGNS}]"
PLAIN_NUMBER = r"[-+]([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?"


@contextmanager
def without_formulas(engine: DuckDB, select: str) -> Iterator[str]:
    """`select`, with an apostrophe before each such cell. Run it once; a note then counts them."""
    names = [name for name, _ in engine.columns(f"({select})")]
    header = ["'" * _is_formula(name) + name for name in names]
    counter = f"temp.main._emosql_apostrophes_{os.urandom(4).hex()}"
    rows = (
        Scope(engine)
        .bind(written_rows=f"({select})")
        .given(
            formula_openers=[ord(opener) for opener in SIGNS + BLANKS],
            formula=FORMULA,
            plain_number=PLAIN_NUMBER,
            apostrophes=counter,
        )
        .relation("spreadsheet_rows")
    )
    # Counted as they pass, so that the rows are neither stored nor computed twice.
    engine.run(f"create temp sequence {counter}")
    try:
        yield f"from {rows} as cells({items(map(identifier, header))})"
        [(cells,)] = engine.rows(f"select nextval('{counter}') - 1")
    finally:
        with suppress(duckdb.Error):
            engine.run(f"drop sequence {counter}")
    if cells := cells + sum(map(_is_formula, names)):
        note(
            f"{counted(cells, 'cell')} that a spreadsheet would run as a formula got a leading "
            "apostrophe. Parquet, JSON and xlsx hold the text exactly."
        )


def _is_formula(name: str) -> bool:
    return bool(re.match(FORMULA, name)) and not re.fullmatch(PLAIN_NUMBER, name)
