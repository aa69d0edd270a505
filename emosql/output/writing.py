"""Writes the rows of a query to a CSV, TSV, JSON, Parquet or xlsx file."""

from collections.abc import Sequence
from pathlib import Path

from emosql.engine.duck import DuckDB
from emosql.engine.statements import literal
from emosql.errors import EmosqlError
from emosql.messages import progress
from emosql.output.spreadsheets import without_formulas
from emosql.reading.formats import named_files
from emosql.reading.source import Inputs
from emosql.store import files, sources
from emosql.store.connecting import write_ahead_log
from emosql.store.database import TABLES, Store
from emosql.store.files import PathLike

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
    _refuse_source(store, path, inputs)
    if files.is_database(path):
        raise EmosqlError(f"Writing {path} would replace a database. Choose another name.")
    is_bare_stream = not path.suffix and ".csv" in suffixes and files.is_stream(path)
    if suffixes and path.suffix.lower() not in suffixes and not is_bare_stream:
        raise EmosqlError(
            f"Cannot tell the format of {path}. End its name in {', '.join(suffixes)}."
        )
    files.check_writable(path)
    return path


def protect_inputs(store: Store, inputs: Inputs) -> None:
    """Keeps later output off these files. Call it in a transaction."""
    store.settings = sources.protecting(store.settings, map(Path, named_files(inputs)), store.path)


def _refuse_source(store: Store, target: Path, inputs: Inputs | None = None) -> None:
    """Refuses this database, this command's input, and every file that the database has read."""
    if not target.exists():
        return
    own = [store.path, write_ahead_log(store.path)]
    files.refuse_to_replace(target, [*own, *named_files(inputs or Inputs())])
    if sources.is_protected(store.settings, target, store.path):
        raise files.would_replace(target)
    if not store.settings.source_marks:  # a snapshot, or a database from before there were marks
        names = store.engine.rows(
            f"select source_file from {TABLES['stored']} "
            f"union select source_file from {TABLES['saved']}"
        )
        files.refuse_to_replace(target, sources.likely_paths((n for (n,) in names), store.path))


def write_rows(engine: DuckDB, select: str, target: Path) -> None:
    progress(f"Writing {target}")
    with files.replacing(target) as draft:
        if target.suffix.lower() == ".xlsx":
            _write_sheet(engine, select, draft)
        else:
            copy_as(engine, select, draft, target.suffix.lower() or ".csv")


def copy_as(engine: DuckDB, select: str, path: Path, suffix: str) -> None:
    """Writes rows for people, in the format of one of the `COPY_OPTIONS`."""
    if suffix in (".csv", ".tsv"):
        with without_formulas(engine, select) as harmless:
            copy_rows(engine, harmless, path, COPY_OPTIONS[suffix])
    else:
        copy_rows(engine, select, path, COPY_OPTIONS[suffix])


def copy_rows(engine: DuckDB, select: str, path: Path, options: str) -> None:
    """Writes the rows exactly."""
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
