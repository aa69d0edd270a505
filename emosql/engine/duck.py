"""Runs statements on DuckDB. The logger emosql.sql shows each, with its time, at DEBUG."""

import logging
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from typing import Any

import duckdb

from emosql.engine.scope import Row, Scope
from emosql.engine.statements import literal
from emosql.errors import EmosqlError

# emosql downloads nothing, and DuckDB 1.4 must be able to open what it writes.
STORAGE_VERSION = "v1.3.0"  # an earlier one stores a lambda as an arrow, which DuckDB 2 warns of
OFFLINE = "set autoinstall_known_extensions = false; set enable_progress_bar = false"

ROW_GROUP = 122_880
MOST_SHARES = 8
MEMORY_PER_THREAD = 1_500_000_000

_log = logging.getLogger("emosql.sql")
_numbers = count()


@dataclass
class _Borrowed:
    users_value: object
    borrowers: int = 0


# All of a program's connections to one file share DuckDB's global settings. These few can be had
# for one connection; the others must change nothing but speed, as other threads will see them.
LOCAL_SETTINGS = ("preserve_insertion_order",)
_borrowed: dict[tuple[object, str], _Borrowed] = {}
_borrowing = threading.Lock()


class DuckDB:
    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self.connection = connection
        self._temporary: list[str] = []
        self._depth = 0  # of the blocks that have a local setting
        connection.execute(OFFLINE)

    def run(self, statement: str, parameters: Sequence[object] | None = None) -> None:
        started = time.perf_counter()
        try:
            self.connection.execute(statement, parameters)
        except RuntimeError:
            self.connection.interrupt()  # after Ctrl-C the statement goes on, on the other threads
            raise
        _log.debug("%.3f s: %s", time.perf_counter() - started, statement)

    def rows(self, select: str) -> list[Row]:
        self.run(select)
        return self.connection.fetchall()

    def records(self, select: str) -> list[dict[str, Any]]:
        rows = self.rows(select)
        names = [column[0] for column in self.connection.description]
        return [dict(zip(names, row, strict=True)) for row in rows]

    def arrays(self, select: str) -> dict[str, Any]:
        self.run(select)
        return self.connection.fetchnumpy()

    def arrow(self, select: str) -> Any:
        return self.connection.sql(select)

    def received(self, name: str, arrow: Any) -> str:
        # As a bare stream it needs no PyArrow, whose import would take longer than the copy.
        with self.registered(arrow.__arrow_c_stream__()) as rows:
            return self.table(name, f"from {rows}")

    @contextmanager
    def aside(self) -> Iterator["DuckDB"]:
        """It shares this one's threads and memory limit, but not its transaction or temporary tables."""
        with self.connection.cursor() as cursor:
            yield DuckDB(cursor)

    def refuse_open_transaction(self) -> None:
        """A failure would abort the user's. Outside one, each statement has its own id."""
        if self.rows("select txid_current()") == self.rows("select txid_current()"):
            raise EmosqlError("db.connection is in a transaction. Commit it or roll it back first.")

    def threads(self) -> int:
        return int(self.rows("select current_setting('threads')")[0][0])

    def columns(self, relation: str) -> list[tuple[str, str]]:
        """The name and type of each column."""
        return [row[:2] for row in self.rows(f"describe select * from {relation}")]

    def table(self, name: str, select: str) -> str:
        table = f"temp.main._emosql_{name}_{next(_numbers)}"
        self.run(f"create temp table {table} as {select}")
        self._temporary.append(table)
        return table

    def append(self, table: str, select: str) -> None:
        self.run(f"insert into {table} by name select * from ({select})")

    def drop(self, table: str) -> None:
        self._temporary.remove(table)
        self.run(f"drop table if exists {table}")

    @contextmanager
    def registered(self, rows: object) -> Iterator[str]:
        """A DataFrame, an Arrow table or a relation, under a name that SQL can read."""
        name = f"_emosql_rows_{next(_numbers)}"
        self.connection.register(name, rows)
        try:
            yield name
        finally:
            with suppress(duckdb.Error):
                self.connection.unregister(name)

    @contextmanager
    def result_of(self, users_sql: str) -> Iterator[str]:
        """The rows of the last of any statements, DESCRIBE and PIVOT included."""
        result = self.connection.sql(users_sql)
        if result is None:
            result = self.connection.sql("select true as done")
        with self.registered(result) as name:
            yield name

    @contextmanager
    def configured(self, **settings: object) -> Iterator[None]:
        """DuckDB's settings for a while. Afterwards they are what they were."""
        with ExitStack() as restores:
            for name, value in settings.items():
                setting = self._local if name in LOCAL_SETTINGS else self._global
                restores.enter_context(setting(name, value))
            yield

    def _setting(self, name: str) -> object:
        return self.rows(f"select current_setting({literal(name)})")[0][0]

    @contextmanager
    def _local(self, name: str, value: object) -> Iterator[None]:
        before = self._setting(name)
        self.run(f"set session {name} = {literal(value)}")
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1
            # A failed transaction takes no statement. The block around it then restores the value.
            with suppress(duckdb.Error):
                self.run(f"reset session {name}")
                if self._depth or self._setting(name) != before:
                    self.run(f"set session {name} = {literal(before)}")

    @contextmanager
    def _global(self, name: str, value: object) -> Iterator[None]:
        [(file,)] = self.rows(
            "select path from duckdb_databases() where database_name = current_database()"
        )
        key = (file or self, name)
        with _borrowing:
            before = self._setting(name)
            self.run(f"set {name} = {literal(value)}")
            borrowed = _borrowed.setdefault(key, _Borrowed(before))
            borrowed.borrowers += 1
        try:
            yield
        finally:
            with _borrowing:
                borrowed.borrowers -= 1
                if not borrowed.borrowers:
                    del _borrowed[key]
                    with (
                        self.connection.cursor() as other
                    ):  # this one's transaction may have failed
                        other.execute(f"set {name} = {literal(borrowed.users_value)}")

    def modest_memory(self) -> AbstractContextManager[None]:
        """Left alone DuckDB takes 80% of the machine for a large job, and is no quicker for it."""
        [(limit, threads)] = self.rows(
            "select parse_formatted_bytes(current_setting('memory_limit')), "
            "current_setting('threads')"
        )
        modest = MEMORY_PER_THREAD * max(threads, 2)
        return self.configured(**{"memory_limit": f"{modest}B"} if modest < limit else {})

    def shared_out(self, relation: str, key: str, fewest: int = 1000) -> str:
        """The same rows, for all cores. DuckDB gives one core a whole row group, however heavy."""
        [(rows, threads)] = self.rows(
            f"select count(*), current_setting('threads') from {relation}"
        )
        parts = min(threads, MOST_SHARES)
        if not fewest < rows < ROW_GROUP * parts:
            return relation
        shares = (f"from {relation} where {key} % {parts} = {part}" for part in range(parts))
        return f"({' union all '.join(shares)})"

    @contextmanager
    def scratch(self) -> Iterator[None]:
        earlier = set(self._temporary)
        try:
            yield
        finally:
            for table in set(self._temporary) - earlier:
                # After a failed statement the rollback drops it, and that failure is the news.
                with suppress(duckdb.Error):
                    self.drop(table)


DuckScope = Scope[DuckDB]


def first_line(error: BaseException) -> str:
    """DuckDB's reason, without the statement that it quotes."""
    return " ".join(str(error).split("\n\n")[0].split("\nLINE ")[0].split())[:400]
