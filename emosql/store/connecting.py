"""Connects to a DuckDB file, or says why that cannot be done."""

import os
import re
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from tempfile import gettempdir

import duckdb

from emosql.engine.duck import STORAGE_VERSION, DuckDB, first_line
from emosql.engine.statements import literal
from emosql.errors import EmosqlError

# As Unix words it, and then Windows.
LOCKED = re.compile("lock is held in|File is already open in|being used by another process")
HOLDER = re.compile(r"(?:lock is held|already open) in\s+(?:(.+?) )?\(?PID (\d+)")


@dataclass(frozen=True)
class Resources:
    memory_limit: str | None = None
    threads: int | None = None


def write_ahead_log(path: Path) -> Path:
    return path.with_name(path.name + ".wal")


def connect(path: Path, resources: Resources, read_only: bool) -> DuckDB:
    config = {} if path.exists() else {"storage_compatibility_version": STORAGE_VERSION}
    try:
        engine = DuckDB(duckdb.connect(_address(path), read_only, {**config}))
    except duckdb.Error as error:
        raise EmosqlError(_why_not_open(path, str(error))) from error
    if engine.rows("select current_setting('temp_directory')")[0][0].startswith("duckdb:"):
        # Work beyond the memory limit goes beside the database, as /tmp is often memory itself.
        folder = path.absolute().parent if os.access(path.parent, os.W_OK) else Path(gettempdir())
        spill = folder / f"{path.name}.{os.urandom(4).hex()}.tmp"
        engine.run(f"set temp_directory = {literal(str(spill))}")
    try:
        for name, value in vars(resources).items():
            if value is not None:
                engine.run(f"set {name} = {literal(value)}")
    except duckdb.Error as error:
        engine.connection.close()
        raise EmosqlError(
            f"--{name.replace('_', '-')} {value} does not work. Give it as in "
            "--memory-limit 2GB or --threads 4."
        ) from error
    return engine


def has_old_storage(engine: DuckDB) -> bool:
    [(version,)] = engine.rows(
        "select tags['storage_version'] from duckdb_databases() "
        "where database_name = current_database()"
    )
    return bool(version == "v1.2.0+")  # format 1's


def raise_storage_version(path: Path) -> None:
    """Only ATTACH can, and so the file must be closed. It lasts only if something is written."""
    with duckdb.connect() as connection:
        DuckDB(connection).run(
            f"attach {literal(_address(path))} as old (storage_version {literal(STORAGE_VERSION)}); "
            "create or replace table old._emosql.settings as from old._emosql.settings"
        )


def _address(path: Path) -> str:
    """The prefix keeps DuckDB from taking the file for a CSV or a SQLite database."""
    return f"duckdb:{path.absolute()}"


def _why_not_open(path: Path, reason: str) -> str:
    """DuckDB has one exception for all of these, so only its words tell them apart."""
    remedy = "Close it there, or give BI tools a copy: emosql publish bi.duckdb"
    if LOCKED.search(reason):
        holder = HOLDER.search(reason)
        program = f", {PureWindowsPath(holder[1]).name}" if holder and holder[1] else ""
        who = f" (PID {holder[2]}{program})" if holder else ""
        return f"{path} is open in another program{who}. {remedy}"
    if "different configuration" in reason or "file handle conflict" in reason:
        return f"{path} is open in another connection of this program. {remedy}"
    log = write_ahead_log(path)
    if log.exists() and re.search(r"\bWAL\b|INTERNAL", reason):
        return (
            f"{log} does not fit {path}: it holds changes to another state of the database. If you "
            f"restored {path.name} from a backup, move {log.name} away. Otherwise put back the "
            "file that it was written for."
        )
    if re.search("not a valid DuckDB|newer version|version number", reason):
        return f"{path} is not a database that this emosql can open. Name another with --db."
    return f"Could not open {path}: {first_line(Exception(reason))}"
