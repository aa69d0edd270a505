"""Shows the input's other columns, stored as text under numbers, by their own names and types."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from emosql.engine.statements import Sql, identifier, items
from emosql.errors import quoted
from emosql.messages import note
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
    """The type holds every value but those such as n/a, which become NULL."""
    kind = others[number].type or "VARCHAR"
    value = f"try_cast(other_{number} as {kind})"
    return f"nullif({value}, cast('nan' as double))" if kind == "DOUBLE" else value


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


def widest(kinds: Iterable[str | None]) -> str | None:
    """The type that holds the values of all these."""
    found = set(kinds) - {None}
    for narrow, wide in (("BIGINT", "DOUBLE"), ("DATE", "TIMESTAMP")):
        found -= {narrow} if wide in found else set()
    return "VARCHAR" if len(found) > 1 else next(iter(found), None)


def as_saved(others: Sequence[OtherColumn]) -> list[OtherColumn]:
    """The columns with types that hold the saved predictions' values, as well as the documents'."""
    return [replace(other, type=widest([other.type, other.saved_type])) for other in others]


def after_saving(
    before: Sequence[OtherColumn], read: Sequence[OtherColumn], numbers: Sequence[int]
) -> list[OtherColumn]:
    """Takes the types that were `read` for `predictions`, and leaves those of `documents` alone."""
    result = [*before, *(OtherColumn(other.name) for other in read[len(before) :])]
    read = marked(read, numbers, in_predictions=True)
    for number in numbers:
        result[number] = replace(
            read[number], type=result[number].type, saved_type=read[number].type
        )
    return result


def announce_retyped(before: Sequence[OtherColumn], after: Sequence[OtherColumn]) -> None:
    for old, new in zip(before, after, strict=False):
        if old.in_documents and old.type and new.type and old.type != new.type:
            note(
                f"The column {quoted(old.name)} of documents was {old.type} and is now {new.type}, "
                "to suit its values."
            )
