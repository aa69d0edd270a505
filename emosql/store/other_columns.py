"""Shows the input's other columns, stored as text under numbers, by their own names and types."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from emosql.engine.statements import Sql, identifier, items
from emosql.store.settings import OtherColumn


def shown(others: Sequence[OtherColumn], numbers: Iterable[int], beside: Iterable[str]) -> Sql:
    numbers = list(numbers)
    names = free_names((others[number].name for number in numbers), beside)
    return items(
        f"{typed(others, number)} as {identifier(name)}"
        for number, name in zip(numbers, names, strict=True)
    )


def free_names(names: Iterable[str], beside: Iterable[str]) -> Iterator[str]:
    """A name that one of `beside` has already gets input_ before it."""
    taken = {name.lower() for name in beside}
    for name in names:
        while name.lower() in taken:
            name = f"input_{name}"
        taken.add(name.lower())
        yield name


def typed(others: Sequence[OtherColumn], number: int) -> str:
    return f"cast(other_{number} as {others[number].type or 'VARCHAR'})"


def stored(numbers: Iterable[int]) -> Sql:
    return items(f"other_{number}" for number in numbers)


def marked(others: Sequence[OtherColumn], numbers: Iterable[int], **used: Any) -> list[OtherColumn]:
    """Notes where these columns are used. A trailing separator's nameless, empty one is not."""
    result = list(others)
    for number in numbers:
        other = others[number]
        if other.type or not other.name.startswith("column_"):
            result[number] = replace(other, **used)
    return result
