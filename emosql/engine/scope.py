"""A scope says what the table names and $values in sql/ stand for, and on which engine.

Learning from a fold, scoring in a macro and running on Spark are the same files in other scopes.
"""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Protocol, Self, TypeVar

from emosql.engine import statements

Row = tuple[Any, ...]


class Engine(Protocol):
    def table(self, name: str, select: str) -> str:
        """Stores the rows of `select` for now, and says what to call them."""

    def rows(self, select: str) -> list[Row]: ...

    def scratch(self) -> AbstractContextManager[None]:
        """Drops, at its end, the tables made inside it."""


E = TypeVar("E", bound=Engine, covariant=True)


@dataclass(frozen=True)
class Scope(Generic[E]):
    engine: E
    emotions: Sequence[str] = ()
    tables: Mapping[str, str] = field(default_factory=dict)
    values: Mapping[str, object] = field(default_factory=dict)

    def for_emotions(self, emotions: Sequence[str]) -> Self:
        values: dict[str, object] = {
            "emotion_count": float(len(emotions)),
            "word_key": statements.Sql("word_id"),
        }
        for number, name in enumerate(emotions, 1):
            values[f"number_{number}"] = number
            values[f"name_{number}"] = name
            values[f"emotion_{number}"] = statements.identifier(name)
        return replace(self, emotions=emotions).given(**values)

    def bind(self, **tables: str) -> Self:
        return replace(self, tables={**self.tables, **tables})

    def given(self, **values: object) -> Self:
        return replace(self, values={**self.values, **values})

    def select(self, file: str) -> str:
        return statements.render(file, len(self.emotions), self.tables, self.values)

    def relation(self, name: str) -> str:
        """What `name` is bound to, or else its file, inlined."""
        return self.tables.get(name) or f"({self.select(name)})"

    def where(self, name: str, condition: str) -> str:
        return f"(select * from {self.relation(name)} as {name} where {condition})"

    def keep(self, *files: str) -> Self:
        """Computes each file once, for the files that read it. This only ever changes speed."""
        scope = self
        for file in files:
            scope = scope.bind(**{file: self.engine.table(file, scope.select(file))})
        return scope

    def rows(self, file: str) -> list[Row]:
        return self.engine.rows(self.select(file))

    def value(self, expression: str, name: str) -> Any:
        return self.engine.rows(f"select {expression} from {self.relation(name)} as {name}")[0][0]


S = TypeVar("S", bound=Scope[Engine])
