"""Settles which columns hold what, from the flags, what the database remembers, and a file."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from emosql.errors import EmosqlError, listed, quoted
from emosql.store.settings import Settings, check_emotions, name_key

Names = str | Iterable[str] | None


@dataclass(frozen=True)
class Role:
    """A job for some columns. The first of `choices` that a file has in full does it."""

    flag: str
    choices: Sequence[Sequence[str]]
    required: bool = True
    # A file that has one of these columns is meant to fill the role, so for that file it is required.
    signs: Sequence[str] = ()

    def positions(self, columns: Sequence[str], file: str) -> list[int]:
        keys = [name_key(column) for column in columns]
        for choice in self.choices:
            if all(name_key(name) in keys for name in choice):
                return [_position(name, columns, keys, file) for name in choice]
        if not self.required and not any(name_key(name) in keys for name in self.signs):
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


def emotion_columns(items: str | Iterable[str]) -> dict[str, str]:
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
    """Also takes a pandas Index or Series, which has no truth value and may hold numbers."""
    if names is None:
        return []
    is_one = isinstance(names, str) or not isinstance(names, Iterable)
    return [str(names)] if is_one else [str(name) for name in names]


@dataclass(frozen=True)
class Request:
    """The columns that a command wants. `roles` may have text, id, date, label, votes, audience and keep."""

    roles: Mapping[str, Role]
    from_name: str | None = None
    all_others: bool = False
    no_header: bool = False
    name_is_optional: bool = False  # whether a file's name may fail to match `from_name`

    @property
    def wanted(self) -> set[str]:
        choices = (choice for role in self.roles.values() for choice in role.choices)
        return {name_key(name) for choice in choices for name in choice}


@dataclass(frozen=True)
class Columns:
    """The flags that name columns. None leaves one to the database; an empty name gives it up."""

    text: Names = None
    emotions: Names = None
    label: str | None = None
    id: str | None = None
    date: str | None = None
    from_name: str | None = None
    no_header: bool = False
    keep: Names = None
    by: str | None = None
    audience: str | None = None


@dataclass(frozen=True)
class Needs:
    """What a verb reads beside the text."""

    votes: bool = False
    ids: bool = False
    dates: bool = False
    others: bool = False
    # A load must find the remembered columns. Other verbs take them where a file has them.
    remembers: bool = False


LOADING = Needs(votes=True, ids=True, dates=True, others=True, remembers=True)
SCORING = Needs(ids=True)
SAVING = Needs(ids=True, dates=True, others=True)
TESTING = Needs(votes=True)


def resolve(settings: Settings, given: Columns, needs: Needs) -> tuple[Settings, Request]:
    """Which column holds what, for every verb, and `settings` as a load would remember them."""
    given = replace(given, text=_listed(given.text), emotions=_listed(given.emotions))
    may_update = needs.remembers and bool(settings.emotions)
    settings = _with_columns(settings, given, needs.votes)
    layout = settings.layout
    may_update &= bool(layout.id)
    roles = {"text": _text_role(layout.text, bool(given.text), needs.remembers, may_update)}
    if needs.votes and layout.label:
        roles["label"] = column_role("--label", layout.label)
    elif needs.votes:  # without the flag, columns that have the views' names do as well
        choices = [layout.votes] if given.emotions else [layout.votes, settings.emotions]
        roles["votes"] = Role("--emotions", choices)
    named = layout if needs.remembers else given
    if needs.ids:
        roles["id"] = column_role("--id", named.id, *(() if needs.remembers else (layout.id, "id")))
    if may_update and layout.date and given.date is None:
        roles["date"] = column_role("--date", None, layout.date)
    elif needs.dates:
        roles["date"] = column_role("--date", named.date, layout.date, "published_at")
    if given.audience:
        roles["audience"] = column_role("--audience", None, given.audience)
    roles["keep"] = (
        column_role("--by", given.by) if given.by else Role("--keep", [as_list(given.keep)])
    )
    name_is_optional = not needs.remembers and given.from_name is None
    return settings, Request(
        roles, layout.from_name, needs.others, layout.no_header, name_is_optional
    )


def _listed(names: Names) -> str | list[str]:
    return names if isinstance(names, str) else as_list(names)


def _text_role(columns: list[str], is_given: bool, is_load: bool, may_update: bool) -> Role:
    """A load takes no other column for the remembered one: a body would replace the titles."""
    if is_given:
        return Role("--text", [columns])
    if is_load:
        return Role("--text", [columns], required=not may_update, signs=[*columns, "text"])
    return Role("--text", [columns, ["text"]])


def _with_columns(settings: Settings, given: Columns, needs_votes: bool) -> Settings:
    optional: dict[str, Any] = {"id": given.id, "date": given.date, "from_name": given.from_name}
    named = {role: name for role, name in optional.items() if name is not None}
    layout = replace(settings.layout, text=as_list(given.text) or settings.layout.text, **named)
    still_numbered = layout.no_header and all(name.isdigit() for name in layout.text)
    layout = replace(layout, no_header=given.no_header or still_numbered)
    names = settings.emotions
    if given.emotions:
        columns = emotion_columns(given.emotions)
        check_emotions(list(columns))
        names = names or list(columns)
        by_key = {name_key(name): column for name, column in columns.items()}
        if set(by_key) != set(map(name_key, names)):
            raise EmosqlError(
                f"This database has the emotions {listed(names)}, not {listed(columns)}. Give each "
                "its column with --emotions name=column, or load into a new --db."
            )
        layout = replace(layout, votes=[by_key[name_key(name)] for name in names], label=None)
    if given.label:
        layout = replace(layout, votes=[], label=given.label)
    if needs_votes and not layout.votes and not layout.label:
        raise EmosqlError(
            "Name the columns of vote counts with --emotions angry,sad,happy, "
            "or a column with one label a row with --label."
        )
    return replace(settings, emotions=names, layout=layout)
