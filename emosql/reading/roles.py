"""Matches the columns that a command needs with the columns that a file has."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from emosql.errors import EmosqlError, listed, quoted
from emosql.store.settings import Layout, Settings, check_emotions, name_key

Names = str | Sequence[str] | None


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


def as_list(names: Names) -> list[str]:
    return [names] if isinstance(names, str) else list(names or ())


def with_columns(
    settings: Settings,
    text: Names = None,
    emotions: Names = None,
    label: str | None = None,
    no_header: bool = False,
    **optional: str | None,
) -> Settings:
    """`settings` with the columns that were named. An empty name gives an `optional` one up."""
    named: dict[str, Any] = {role: name for role, name in optional.items() if name is not None}
    layout = replace(settings.layout, text=as_list(text) or settings.layout.text, **named)
    still_numbered = layout.no_header and all(name.isdigit() for name in layout.text)
    layout = replace(layout, no_header=no_header or still_numbered)
    names = settings.emotions
    if emotions:
        columns = emotion_columns(emotions)
        check_emotions(list(columns))
        names = names or list(columns)
        by_key = {name_key(name): column for name, column in columns.items()}
        if set(by_key) != set(map(name_key, names)):
            raise EmosqlError(
                f"This database has the emotions {listed(names)}, not {listed(columns)}. Give each "
                "its column with --emotions name=column, or load into a new --db."
            )
        layout = replace(layout, votes=[by_key[name_key(name)] for name in names], label=None)
    if label:
        layout = replace(layout, votes=[], label=label)
    if not layout.votes and not layout.label:
        raise EmosqlError(
            "Name the columns of vote counts with --emotions angry,sad,happy, "
            "or a column with one label a row with --label."
        )
    return replace(settings, emotions=names, layout=layout)


def text_role(layout: Layout, given: Names) -> Role:
    return Role("--text", [as_list(given)] if given else [layout.text, ["text"]])


def voted_roles(settings: Settings, text: Names, emotions: Names) -> dict[str, Role]:
    """The text and the votes. Without flags, columns that have the views' names do as well."""
    layout = settings.layout
    roles = {"text": text_role(layout, text)}
    if layout.label:
        return roles | {"label": column_role("--label", layout.label)}
    choices = [layout.votes] if emotions else [layout.votes, settings.emotions]
    return roles | {"votes": Role("--emotions", choices)}


def loading_roles(settings: Settings, text: Names, emotions: Names) -> dict[str, Role]:
    layout = settings.layout
    return voted_roles(settings, text, emotions) | {
        "id": column_role("--id", layout.id),
        "date": column_role("--date", layout.date, "published_at"),
    }
