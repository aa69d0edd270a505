"""A scope says what the table names and $values in sql/ stand for, and on which engine.

Learning from a fold, scoring in a macro and running on Spark are the same files in other scopes.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from emosql.engine import statements

Row = tuple[Any, ...]


class Engine(Protocol):
    def table(self, name: str, select: str) -> str:
        """Stores the rows of `select` for now, and says what to call them."""

    def rows(self, select: str) -> list[Row]: ...

    def arrays(self, select: str) -> Mapping[str, Any]:
        """A NumPy array per column."""

    def arrow(self, select: str) -> Any:
        """The rows for another engine, by Arrow's `__arrow_c_stream__`."""

    def received(self, name: str, arrow: Any) -> str:
        """As `table`, for the rows of another engine."""

    def aside(self) -> AbstractContextManager["Engine"]:
        """An engine for small work, which another thread can use while this one is busy."""

    def threads(self) -> int:
        """How many threads may run statements at once."""

    def scratch(self) -> AbstractContextManager[None]:
        """Drops, at its end, the tables made inside it."""


E = TypeVar("E", bound=Engine, covariant=True)
Other = TypeVar("Other", bound=Engine)


class Kept(NamedTuple):
    table: str
    sources: frozenset[str]  # every name and $value that went into it


@dataclass(frozen=True)
class Scope(Generic[E]):
    engine: E
    emotions: Sequence[str] = ()
    tables: Mapping[str, str] = field(default_factory=dict)
    values: Mapping[str, object] = field(default_factory=dict)
    kept: Mapping[str, Kept] = field(default_factory=dict)
    sliced: Mapping[str, statements.Slices] = field(default_factory=dict)  # only speed

    def for_emotions(self, emotions: Sequence[str]) -> Self:
        values: dict[str, object] = {
            "emotion_count": float(len(emotions)),
            "word_key": statements.Sql("word_id"),
        }
        for number, name in enumerate(emotions, 1):
            values[f"number_{number}"] = number
            values[f"name_{number}"] = name
            values[f"emotion_{number}"] = statements.identifier(name)
        return replace(self, emotions=emotions, kept={}).given(**values)

    def bind(self, **tables: str) -> Self:
        return replace(self, tables={**self.tables, **tables}, kept=self._kept_without(tables))

    def given(self, **values: object) -> Self:
        kept = self._kept_without(f"${name}" for name in values)
        return replace(self, values={**self.values, **values}, kept=kept)

    def select(self, file: str) -> str:
        """The statement in `file`, whatever its name is bound to."""
        tables = {name: kept.table for name, kept in self.kept.items()} | dict(self.tables)
        return statements.render(file, len(self.emotions), tables, self.values, self.sliced)

    def relation(self, name: str) -> str:
        """What `name` is bound to, or else the rows of its file."""
        if name in self.kept:
            return self.kept[name].table
        return self.tables.get(name) or f"({self.select(name)})"

    def where(self, name: str, condition: str) -> str:
        return f"(select * from {self.relation(name)} as {name} where {condition})"

    def using(self, **files: str) -> Self:
        """Binds each name to the rows that another name has now."""
        return self.bind(**{name: self.relation(file) for name, file in files.items()})

    def unbind(self, *names: str) -> Self:
        """Lets each name stand for its file again."""
        tables = {name: table for name, table in self.tables.items() if name not in names}
        return replace(self, tables=tables, kept=self._kept_without(names))

    def keep(self, *files: str) -> Self:
        """Computes each file once. This changes only speed: to bind what it reads is to forget it."""
        scope = self
        for file in files:
            if scope.tables.get(file, "").startswith("("):  # bound to a query
                table = self.engine.table(file, f"select * from {scope.tables[file]} as {file}")
                scope = replace(scope, tables={**scope.tables, file: table})
            elif file not in scope.tables and file not in scope.kept:
                table = self.engine.table(file, scope.select(file))
                kept = Kept(table, frozenset(scope._sources(file, set())))
                scope = replace(scope, kept={**scope.kept, file: kept})
        return scope

    def snapshot(self, *files: str) -> Self:
        """Binds each name to its file's rows as they are now, whatever changes afterwards."""
        scope = self
        for file in files:
            scope = scope.bind(**{file: self.engine.table(file, scope.select(file))})
        return scope

    def copy(self, name: str, to: Engine) -> str:
        """What to call the rows of `name` on the engine `to`."""
        if to is self.engine:
            return self.relation(name)
        return to.received(
            name, self.engine.arrow(f"select * from {self.relation(name)} as {name}")
        )

    def moved(self, to: Other, *names: str) -> "Scope[Other]":
        """A scope on another engine, with copies of these tables and no other."""
        return Scope(to, self.emotions, {name: self.copy(name, to) for name in names}, self.values)

    def _sources(self, file: str, found: set[str]) -> set[str]:
        found.add(file)
        for name in statements.reads(file) - found:
            if name in self.tables or name.startswith("$"):
                found.add(name)
            else:
                self._sources(name, found)
        return found

    def _kept_without(self, names: Iterable[str]) -> dict[str, Kept]:
        changed = set(names)
        return {file: kept for file, kept in self.kept.items() if not kept.sources & changed}

    def columns(self, file: str) -> list[str]:
        """The names in the file's last select, without running it."""
        names = statements.columns(file)
        fixed = [name for name in names if not name.startswith("$")]
        return [*fixed, *(self.emotions if "$emotion_k" in names else ())]

    def rows(self, file: str) -> list[Row]:
        return self.engine.rows(self.select(file))

    def value(self, expression: str, name: str) -> Any:
        return self.engine.rows(f"select {expression} from {self.relation(name)} as {name}")[0][0]


S = TypeVar("S", bound=Scope[Engine])
