"""Writes small inputs, and runs the reader on them."""

import csv
import io
from pathlib import Path

import duckdb
import openpyxl

from emosql.engine.duck import DuckDB
from emosql.engine.scope import Scope
from emosql.reading import read
from emosql.reading.roles import Request, Role, column_role
from emosql.reading.source import Inputs


def parsed(
    *files, text="text", votes=("angry", "sad"), columns="id, text, votes_1, votes_2", **options
):
    """The reader alone, which is much quicker than a load."""
    roles = {
        "text": column_role("--text", text),
        "id": column_role("--id", None, "id"),
        "date": column_role("--date", None, "published_at"),
        "votes": Role("--emotions", [votes]),
    }
    scope = Scope(DuckDB(duckdb.connect())).for_emotions(["angry", "sad"])
    batch = read(scope, Inputs(files, **options), Request(roles, all_others=True))
    return scope.engine.rows(
        f"select {columns} from {batch.scope.relation('input_rows')} order by row_id"
    )


def saved(content, name="in.csv"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def written(table, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(table)
    return text.getvalue()


def workbook(name="in.xlsx", **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, table in sheets.items():
        sheet = book.create_sheet(title)
        for row in table:
            sheet.append(row)
    book.save(name)
    return name
