"""Holds the file open for as long as a verb, or the user, needs it, and no longer.

Even a read-only connection blocks every other program's writes.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path

import duckdb

from emosql.engine.duck import first_line
from emosql.errors import EmosqlError
from emosql.public import python_tokenizer
from emosql.store.connecting import Resources
from emosql.store.database import Store, new_store, open_store
from emosql.update import migrations


class Session:
    def __init__(self, path: Path, resources: Resources, read_only: bool) -> None:
        self.path = path
        self.resources = resources
        self.read_only = read_only
        self.stays_open = False
        self._store: Store | None = None
        self._lent = False

    @contextmanager
    def using(
        self, write: bool = False, create: bool = False, large: bool = False
    ) -> Iterator[Store]:
        """The store for one verb. Its temporary tables go when the verb is done.

        One for writing may be of an earlier format until the verb enters `migrations.writing`.
        """
        if write and self.read_only:
            raise EmosqlError(f"{self.path} was opened with read_only=True. Connect without it.")
        with _explained():
            if create and not self.path.exists():
                with new_store(self.path, self.resources) as store, self._memory(store, large=True):
                    yield store
                return
            store = self._open(write)
            try:
                # The reader numbers rows in the order in which they are stored.
                with (
                    store.engine.configured(preserve_insertion_order=True),
                    self._memory(store, large or write),
                    store.engine.scratch(),
                ):
                    yield store
            finally:
                if self._lent:
                    python_tokenizer.register(store)
                elif write or not self.stays_open:
                    self._release()

    def lend(self) -> duckdb.DuckDBPyConnection:
        """A connection that the user can keep: it stays the same until `close`."""
        if not self._lent:
            with _explained():
                self._release()
                with closing(open_store(self.path, self.resources)) as probe:
                    write = not (self.read_only or probe.settings.is_snapshot)
                if migrations.is_outdated(store := self._open(write)):
                    migrations.upgrade(store)
                    self._release()
                python_tokenizer.register(self._open(write))
            self._lent = True
        return self._open(write=False).engine.connection

    def close(self) -> None:
        self.stays_open = self._lent = False
        self._release()

    def _memory(self, store: Store, large: bool) -> AbstractContextManager[None]:
        is_ours = large and self.resources.memory_limit is None
        return store.engine.modest_memory() if is_ours else nullcontext()

    def _open(self, write: bool) -> Store:
        if self._store and write and not self._store.writable:
            self._release()
        if not self._store:
            store = open_store(self.path, self.resources, write)
            self._store = store if write else migrations.readable(store, self.resources)
        return self._store

    def _release(self) -> None:
        store, self._store = self._store, None
        if store:
            migrations.close(store, self.resources)


@contextmanager
def _explained() -> Iterator[None]:
    """Turns DuckDB's and the system's failures into the one exception that users handle."""
    try:
        yield
    except (RuntimeError, duckdb.InterruptException) as error:
        if "interrupted" not in str(error).lower():
            raise
        raise KeyboardInterrupt from error  # DuckDB's word for Ctrl-C
    except duckdb.OutOfMemoryException as error:
        raise EmosqlError(
            f"{first_line(error)} Raise --memory-limit, lower --threads, or free some disk space."
        ) from error
    except duckdb.Error as error:
        raise EmosqlError(first_line(error)) from error
    except BrokenPipeError:
        raise
    except OSError as error:
        where = f": {error.filename}" if error.filename else ""
        raise EmosqlError(f"{error.strerror or error}{where}.") from error
    except UnicodeError as error:
        raise EmosqlError("An argument is not valid text. Set the terminal to UTF-8.") from error
