"""Opens the database file, and makes each write one transaction."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from emosql.engine.duck import DuckDB, DuckScope
from emosql.engine.scope import Scope
from emosql.engine.statements import literal
from emosql.errors import EmosqlError, listed, quoted
from emosql.store.connecting import Resources, connect, raise_storage_version, write_ahead_log
from emosql.store.files import draft_of
from emosql.store.settings import OtherColumn, Settings, name_key

FORMAT_VERSION = 2

# What the names in sql/ stand for in the file.
TABLES = {
    "stored": "_emosql.documents",
    "voted": "_emosql.documents",
    "vocabulary": "_emosql.vocabulary",
    "counts": "_emosql.counts",
    "lengths": "_emosql.profiles",
    "profiles": "_emosql.profiles",
    "stored_segments": "_emosql.segments",
    "stop_terms": "_emosql.stop_terms",
    "lexicon_entries": "_emosql.lexicon_entries",
    "entry_words": "_emosql.entry_words",
    "ranges": "_emosql.ranges",
    "audiences": "_emosql.audiences",
    "audience_weights": "_emosql.audience_weights",
    "model": "_emosql.model",
    "summary": "_emosql.summary",
    "saved": "_emosql.predictions",
    "evaluated": "_emosql.evaluations",
}

QUICK_STORAGE = {
    # Weights hardly compress, and compressing the text takes longer than reading it. A snapshot does both.
    "disabled_compression_methods": "alp,alprd,dict_fsst,fsst,dictionary,zstd,rle",
    # A commit of this size goes straight into the file, and is not written to the log first.
    "checkpoint_threshold": "1MB",
    # Each write tidies a little. All at once would be a fifth of a nightly load.
    "max_vacuum_tasks": 1,
}


class Store:
    """An open database. `settings` is empty while its first load is under way."""

    def __init__(
        self,
        path: Path,
        engine: DuckDB,
        settings: Settings,
        writable: bool,
        format: int = FORMAT_VERSION,
    ) -> None:
        self.path = path
        self.format = format
        self.stored_as = (format, settings)  # the file's own, where this is an upgraded copy
        self.closing = ExitStack()
        self.engine = engine
        self.settings = settings
        self.writable = writable
        self.tokenizes_for = ""  # the stamp of the macros that have their Python tokenizer

    @property
    def is_new(self) -> bool:
        return not self.settings.emotions

    @property
    def scope(self) -> DuckScope:
        settings = self.settings
        scope = Scope(self.engine, tables=TABLES).for_emotions(settings.emotions)
        scope = scope.bind(
            readership=f"(select doc, {self.audience_column} as audience from {TABLES['stored']})"
        )
        if settings.tokenizer.stores_segments:
            scope = scope.using(known_segments="stored_segments")
        return scope.given(amplify=settings.amplify, min_votes=settings.min_votes)

    @property
    def audience_column(self) -> str:
        return "null" if self.audience_number is None else f"other_{self.audience_number}"

    @property
    def audience_number(self) -> int | None:
        """Its place among the other columns."""
        name, others = self.settings.audience, self.settings.others
        if not name:
            return None
        for number, other in enumerate(others):
            if other.in_documents and name_key(other.name) == name_key(name):
                return number
        known = listed(other.name for other in others if other.in_documents) or "no other columns"
        raise EmosqlError(
            f"There is no column {quoted(name)} for --audience. The documents have {known}."
        )

    def start(self, settings: Settings) -> None:
        """Takes on `settings`, with the tables and columns that they need."""
        was_new, others = self.is_new, settings.others
        self.settings = replace(settings, others=self.settings.others)
        if was_new:
            scope = Scope(self.engine).for_emotions(settings.emotions)
            self.engine.run(f"{scope.select('schema')} {scope.select('side_tables')}")
        self.add_columns(others)

    def add_columns(self, others: list[OtherColumn]) -> None:
        new = [f"other_{number}" for number in range(len(self.settings.others), len(others))]
        for table in (TABLES["stored"], TABLES["saved"]):
            if len(new) > 100:  # each ALTER rewrites the table's whole definition
                columns = ", ".join(f"cast(null as varchar) as {name}" for name in new)
                self.engine.run(
                    f"create or replace table {table} as select *, {columns} from {table}"
                )
                continue
            for name in new:
                self.engine.run(f"alter table {table} add column {name} varchar")
        self.settings = replace(self.settings, others=others)

    def require_documents(self, command: str) -> None:
        if not self.settings.holds_documents:
            raise EmosqlError(
                f"{self.path} was built on Spark and holds no documents, which {command} needs. "
                "To change it, run load --spark again on all of the input."
            )

    def require_model(self) -> None:
        if not self.engine.rows(f"select 1 from {TABLES['model']} limit 1"):
            raise EmosqlError(
                f"{self.path} has no document with both words and enough votes, so its dictionary "
                "is empty. Load some, or lower the bar with: emosql build --min-votes 0"
            )

    @contextmanager
    def transaction(self) -> Iterator[None]:
        before = self.settings, self.format
        self.engine.refuse_open_transaction()
        self.engine.run("begin")
        try:
            with self.engine.configured(**QUICK_STORAGE):
                with self.engine.scratch():
                    yield
                write_settings(self.engine, self.settings)
                self.engine.run("commit")
            self.stored_as = (self.format, self.settings)
        except BaseException:
            self.settings, self.format = before
            with suppress(duckdb.Error):  # a failed commit has already rolled back
                self.engine.run("rollback")
            raise

    def close(self) -> None:
        self.engine.connection.close()
        self.closing.close()


def write_settings(engine: DuckDB, settings: Settings, schema: str = "_emosql") -> None:
    engine.run(
        f"delete from {schema}.settings; "
        f"insert into {schema}.settings values ({FORMAT_VERSION}, {literal(settings.to_json())})"
    )


def open_store(path: Path, resources: Resources, writable: bool = False) -> Store:
    if not path.is_file():
        raise EmosqlError(
            f"There is no database {path}. Create it with emosql load, or name another with --db."
        )
    # Read-only first: opening someone else's file for writing could change it.
    engine = connect(path, resources, read_only=True)
    try:
        format, settings = _read_settings(engine, path)
        if writable and settings.is_snapshot:
            raise EmosqlError(
                f"{path} is a published snapshot, which the next publish would overwrite. "
                "Write to the working database instead, with --db."
            )
    except BaseException:
        engine.connection.close()
        raise
    if writable:
        engine.connection.close()
        engine = connect(path, resources, read_only=False)
        format, settings = _read_settings(engine, path)
    return Store(path, engine, settings, writable, format)


def copy_of(store: Store, resources: Resources, change: Callable[[Store], None]) -> Store:
    """Takes the place of `store`, read-only, with a change that its file never sees."""
    with ExitStack() as closing:
        copy = Path(closing.enter_context(TemporaryDirectory(prefix="emosql-"))) / store.path.name
        try:
            # The log first: closing any handle of the database itself gives up the lock on it.
            if (log := write_ahead_log(store.path)).exists():
                shutil.copyfile(log, write_ahead_log(copy))
            shutil.copyfile(store.path, copy)
        finally:
            store.close()
        raise_storage_version(copy)
        changed = Store(
            store.path,
            connect(copy, resources, read_only=False),
            store.settings,
            True,
            store.format,
        )
        try:
            change(changed)
        finally:
            changed.close()
        result = Store(
            store.path, connect(copy, resources, read_only=True), changed.settings, False
        )
        result.stored_as, result.closing = store.stored_as, closing.pop_all()
        return result


@contextmanager
def new_store(path: Path, resources: Resources) -> Iterator[Store]:
    """A database that appears at `path` only once it is whole."""
    with draft_of(path) as draft:
        store = Store(path, connect(draft, resources, read_only=False), Settings(), writable=True)
        try:
            store.engine.run(
                "set max_vacuum_tasks = 0"
            )  # nothing has been deleted, so nothing need move
            yield store
            store.engine.run("checkpoint")
        finally:
            store.close()
        if not path.exists():
            write_ahead_log(path).unlink(missing_ok=True)  # of a file that was deleted
        try:
            os.link(draft, path)  # unlike a rename, it cannot replace another load's database
        except OSError:
            if path.exists():
                raise EmosqlError(
                    f"Another load created {path} meanwhile. Nothing was loaded: run this again."
                ) from None
            draft.rename(path)  # this disk has no hard links


def _read_settings(engine: DuckDB, path: Path) -> tuple[int, Settings]:
    try:
        [(version, settings)] = engine.rows("select format_version, settings from _emosql.settings")
    except (duckdb.CatalogException, duckdb.BinderException, ValueError) as error:
        raise EmosqlError(
            f"{path} is not an emosql database, and was left as it is. Name another with --db."
        ) from error
    if version > FORMAT_VERSION:
        raise EmosqlError(
            f"{path} has format {version}, newer than this emosql's {FORMAT_VERSION}, and was left "
            "as it is. Upgrade emosql."
        )
    return version, Settings.from_json(settings)
