"""Copies the database for BI tools to hold open: as one snapshot file, or as Parquet files."""

import glob
import shutil
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import duckdb

from emosql.engine.duck import STORAGE_VERSION, DuckDB
from emosql.engine.statements import literal
from emosql.errors import EmosqlError
from emosql.messages import progress
from emosql.output.copying import copy_database
from emosql.output.superset import datasets
from emosql.output.writing import copy_rows
from emosql.public import views
from emosql.store.connecting import Resources, write_ahead_log
from emosql.store.database import Store, open_store, write_settings
from emosql.store.files import draft_of, is_database, refuse_to_replace, replacing

SNAPSHOT = "_emosql_snapshot"
PARQUET_MARK = "emosql_published"


def publish_snapshot(store: Store, target: Path, for_dashboard: bool = False) -> None:
    refuse_to_replace(target, [store.path, write_ahead_log(store.path)])
    if target.exists() and not (target.is_file() and _is_snapshot(target)):
        raise _not_ours(target)
    engine = store.engine
    tests = datasets.held_out_test(store) if for_dashboard else None
    progress(f"Writing {target}")
    with replacing(target) as draft:
        engine.run(
            f"attach {literal(str(draft))} as {SNAPSHOT} "
            f"(type duckdb, read_write, storage_version {literal(STORAGE_VERSION)})"
        )
        try:
            copy_database(engine, SNAPSHOT)
            datasets.create(store, SNAPSHOT, target, tests)
            settings = replace(store.settings, is_snapshot=True, source_marks=[])
            write_settings(engine, settings, f"{SNAPSHOT}._emosql")
            engine.run(f"checkpoint {SNAPSHOT}")
        finally:
            engine.run(f"detach {SNAPSHOT}")
        # A tool that opened the old snapshot for writing may have left one; it does not fit the new.
        write_ahead_log(target.resolve()).unlink(missing_ok=True)


def _is_snapshot(path: Path) -> bool:
    def read(path: Path) -> bool:
        store = open_store(path, Resources())
        store.close()
        return store.settings.is_snapshot

    try:
        return read(path)
    except EmosqlError:
        if not is_database(path):
            return False
    # Some tools lock what they only read, or leave a log behind. A copy has neither.
    with draft_of(path) as copy:
        shutil.copyfile(path, copy)
        try:
            return read(copy)
        except EmosqlError:
            return False


def publish_parquet(store: Store, folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise EmosqlError(f"{folder} is a file. Give --parquet a folder.")
    targets = {view: folder / f"{view}.parquet" for view in views.VIEWS}
    for target in targets.values():
        if target.exists() and not (
            target.is_file() and _is_published_parquet(store.engine, target)
        ):
            raise _not_ours(target)
    folder.mkdir(parents=True, exist_ok=True)
    options = f"format parquet, kv_metadata {{{PARQUET_MARK}: 'true'}}"
    with ExitStack() as swaps:  # all are written before any is swapped in
        for view, target in targets.items():
            progress(f"Writing {target}")
            draft = swaps.enter_context(replacing(target))
            copy_rows(store.engine, f"from {views.view(store, view)}", draft, options)


def _is_published_parquet(engine: DuckDB, path: Path) -> bool:
    try:
        marks = engine.rows(
            f"from parquet_kv_metadata({literal(glob.escape(str(path)))}) where key = '{PARQUET_MARK}'"
        )
    except duckdb.Error:
        return False
    return bool(marks)


def _not_ours(target: Path) -> EmosqlError:
    return EmosqlError(
        f"{target} exists, and emosql did not publish it. Choose another name, or delete it."
    )
