"""Settles which columns hold what, from a command's flags and what the database remembers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from emosql.errors import EmosqlError, listed
from emosql.reading.roles import Role, column_role, emotion_columns
from emosql.settings import Layout, Settings, check_emotions, name_key

Names = str | Sequence[str] | None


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
