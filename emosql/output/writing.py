"""Writes the rows of a query to a CSV, TSV, JSON, Parquet or xlsx file."""

from collections.abc import Sequence
from pathlib import Path

from emosql.engine.duck import DuckDB
from emosql.engine.statements import literal
from emosql.errors import EmosqlError
from emosql.messages import progress
from emosql.reading.formats import named_files
from emosql.reading.source import Inputs
from emosql.store.database import TABLES, Store, write_ahead_log
from emosql.store.files import PathLike, refuse_to_replace, replacing

COPY_OPTIONS = {
    ".csv": "format csv, header",
    ".tsv": "format csv, header, delimiter '\t'",
    ".parquet": "format parquet",
    ".jsonl": "format json",
    ".json": "format json, array",
}
ROW_FORMATS = (*COPY_OPTIONS, ".xlsx")
MOST_SHEET_ROWS = 1_048_576
MOST_CELL_CHARACTERS = 32_767


def checked_target(
    store: Store, target: PathLike, suffixes: Sequence[str], inputs: Inputs | None = None
) -> Path:
    """Call it before the work, so that a bad name costs no waiting."""
    path = Path(target).expanduser()
    if path.exists():
        loaded = store.engine.rows(
            f"select source_file from {TABLES['stored']} union select source_file from {TABLES['saved']}"
        )
        precious: list[PathLike] = [
            store.path,
            write_ahead_log(store.path),
            *named_files(inputs or Inputs()),
            *(name for (name,) in loaded),
        ]
        refuse_to_replace(path, precious)
    if suffixes and path.suffix.lower() not in suffixes:
        raise EmosqlError(
            f"Cannot tell the format of {path}. End its name in {', '.join(suffixes)}."
        )
    if not path.parent.is_dir():
        raise EmosqlError(f"There is no folder {path.parent} for {path.name}. Create it first.")
    return path


def write_rows(engine: DuckDB, select: str, target: Path) -> None:
    progress(f"Writing {target}")
    with replacing(target) as draft:
        if target.suffix.lower() == ".xlsx":
            _write_sheet(engine, select, draft)
        else:
            copy_rows(engine, select, draft, COPY_OPTIONS[target.suffix.lower()])


def copy_rows(engine: DuckDB, select: str, path: Path, options: str) -> None:
    engine.run(f"copy ({select}) to {literal(str(path))} ({options})")


def _write_sheet(engine: DuckDB, select: str, path: Path) -> None:
    import xlsxwriter

    table = engine.table("sheet", select)
    [(rows,)] = engine.rows(f"select count(*) from {table}")
    if rows >= MOST_SHEET_ROWS:
        raise EmosqlError(
            f"{rows:,} rows do not fit in a sheet, which holds {MOST_SHEET_ROWS:,}. "
            "Write CSV or Parquet or, for a dictionary, export the wide one."
        )
    header = [name for name, _ in engine.columns(table)]
    options = {
        "constant_memory": True,
        "tmpdir": path.parent,
        "default_date_format": "yyyy-mm-dd hh:mm",
    }
    try:
        with xlsxwriter.Workbook(path, options) as book:
            sheet = book.add_worksheet()
            sheet.freeze_panes(1, 0)
            for row, cells in enumerate([header, *engine.rows(f"from {table}")]):
                for column, cell in enumerate(cells):
                    if isinstance(cell, str):  # write() would take =1+1 for a formula
                        if sheet.write_string(row, column, cell):
                            raise EmosqlError(
                                f"Row {row + 1} has a text longer than a sheet's "
                                f"{MOST_CELL_CHARACTERS:,} characters. Write CSV or Parquet."
                            )
                    elif cell is not None:
                        sheet.write(row, column, cell)
    except xlsxwriter.exceptions.FileCreateError as error:
        raise EmosqlError(f"Could not write {path.name}: {error}") from error
