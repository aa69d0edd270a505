"""The one exception that emosql raises, and the wording that its messages share."""

import json
from collections.abc import Iterable
from numbers import Integral

from emosql.printable import printable, printable_lines


class EmosqlError(Exception):
    """A failure that the user can mend. The message says what happened, where, and what to do."""

    def __init__(self, message: str = "") -> None:
        super().__init__(printable_lines(message))


def quoted(text: object) -> str:
    """A user's text in a message: in quotes, short, and with no control character."""
    text = str(text)
    return printable(json.dumps(text if len(text) <= 60 else text[:59] + "…", ensure_ascii=False))


def listed(texts: Iterable[object], most: int = 30) -> str:
    names = [quoted(text) for text in texts]
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def require_count(flag: str, value: int) -> None:
    if not (isinstance(value, Integral) and value > 0):
        raise EmosqlError(f"{flag} takes a whole number from 1 up, not {quoted(value)}.")


def require_choice(what: str, value: object, choices: Iterable[str]) -> None:
    choices = list(choices)
    if value not in choices:
        raise EmosqlError(f"There is no {what} {quoted(value)}. Choose from {', '.join(choices)}.")
