"""Shows the input's other columns, stored as text under numbers, by their own names and types."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from emosql.settings import OtherColumn
from emosql.statements import Sql, identifier, items


def shown(others: Sequence[OtherColumn], numbers: Iterable[int], beside: Iterable[str]) -> Sql:
    """Select items. A name that one of `beside` has already gets input_ before it."""
    taken = {name.lower() for name in beside}
    columns = []
    for number in numbers:
        name = others[number].name
        while name.lower() in taken:
            name = f"input_{name}"
        taken.add(name.lower())
        columns.append(f"{typed(others, number)} as {identifier(name)}")
    return items(columns)


def typed(others: Sequence[OtherColumn], number: int) -> str:
    return f"cast(other_{number} as {others[number].type or 'VARCHAR'})"


def stored(numbers: Iterable[int]) -> Sql:
    return items(f"other_{number}" for number in numbers)


def marked(
    others: Sequence[OtherColumn], numbers: Iterable[int], **used: bool
) -> list[OtherColumn]:
    """Notes where these columns are used. A trailing separator's nameless, empty one is not."""
    result = list(others)
    for number in numbers:
        other = others[number]
        if other.type or not other.name.startswith("column_"):
            result[number] = replace(other, **used)  # type: ignore[arg-type]
    return result
