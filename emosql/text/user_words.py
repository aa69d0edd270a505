"""Reads a --user-dict: the words that jieba, rjieba or Kiwi must keep whole."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from emosql.errors import EmosqlError, quoted
from emosql.text.characters import plain_forms


class Entry(NamedTuple):
    word: str
    number: float | None
    tag: str | None


@lru_cache(maxsize=4)
def entries(user_dict: str) -> list[Entry]:
    """That reads jieba's format and Kiwi's."""
    lines = user_dict.splitlines()
    return [_entry(line) for line in lines if line.strip() and not line.startswith("#")]


def _entry(line: str) -> Entry:
    word, *rest = line.split()
    numbers = [field for field in rest if re.fullmatch(r"-?\d+(\.\d+)?", field)]
    tags = [field for field in rest if field not in numbers]
    if len(numbers) > 1 or len(tags) > 1 or not "".join(tags).isascii():
        raise EmosqlError(
            f"The line {quoted(line)} of --user-dict is not a word followed by at most a "
            "number and a tag. A word cannot hold a space."
        )
    word = unicodedata.normalize("NFC", word.translate(plain_forms()).lower().replace("’", "'"))
    return Entry(word, float(numbers[0]) if numbers else None, tags[0] if tags else None)


def unusual(user_dict: str) -> list[str]:
    """The words with more than Chinese, Hangul, a to z and digits in them, longest first."""
    words = {entry.word for entry in entries(user_dict)}
    found = (word for word in words if re.search("[^a-z0-9㐀-鿿가-힣]", word))
    return sorted(found, key=lambda word: (-len(word), word))


def patterns(user_dict: str) -> list[str]:
    """A regex for each unusual word, for SQL and Python alike. covid-19 is not in covid-190."""

    def edge(character: str) -> str:
        return r"\b" if character.isascii() and character.isalnum() else ""

    return [edge(word[0]) + re.escape(word) + edge(word[-1]) for word in unusual(user_dict)]
