"""Matches the columns that a command needs with the columns that a file has."""

from collections.abc import Sequence
from dataclasses import dataclass

from emosql.errors import EmosqlError, listed, quoted
from emosql.settings import name_key


@dataclass(frozen=True)
class Role:
    """A job for some columns. The first of `choices` that a file has in full does it."""

    flag: str
    choices: Sequence[Sequence[str]]
    required: bool = True

    def positions(self, columns: Sequence[str], file: str) -> list[int]:
        keys = [name_key(column) for column in columns]
        for choice in self.choices:
            if all(name_key(name) in keys for name in choice):
                return [_position(name, columns, keys, file) for name in choice]
        if not self.required:
            return []
        missing = next(name for name in self.choices[0] if name_key(name) not in keys)
        hint = ", and pass --no-header if the file has no header" if missing.isdigit() else ""
        raise EmosqlError(
            f"{file} has no column {quoted(missing)}. It has {listed(columns)}. "
            f"Name the right one with {self.flag}{hint}."
        )


def _position(name: str, columns: Sequence[str], keys: list[str], file: str) -> int:
    for candidates, wanted in ((keys, name_key(name)), (columns, name)):
        if candidates.count(wanted) == 1:
            return candidates.index(wanted)
    raise EmosqlError(f"{file} has two columns called {quoted(name)}. Rename or delete one.")


def column_role(flag: str, given: str | None, *usual: str | None) -> Role:
    """The column that the user named, or else the first usual one that there is."""
    if given is not None:
        return Role(flag, [[given]] if given else [], required=bool(given))
    return Role(flag, [[name] for name in usual if name], required=False)


def emotion_columns(items: str | Sequence[str]) -> dict[str, str]:
    """Reads --emotions into each emotion's column. An item is `column` or `name=column`."""
    columns = {}
    for item in items.split(",") if isinstance(items, str) else items:
        equals = item.find("=", 1)  # a leading = is part of a name, as in =1+1
        name, column = (item, item) if equals < 0 else (item[:equals], item[equals + 1 :])
        if name.strip() in columns:
            raise EmosqlError(f"--emotions names {quoted(name)} twice. Name each emotion once.")
        columns[name.strip()] = column.strip()
    return columns
