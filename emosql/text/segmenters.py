"""The tokenizers that need Python. Each divides, or stems, what the SQL tokenizer has split."""

import logging
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import compress
from typing import Any

from emosql.errors import EmosqlError, quoted, require_choice
from emosql.store.settings import Tokenizer

# Parts in, a line each; their words out, on the same lines with spaces between.
Segmenter = Callable[[str], str]

# Nouns, numerals, pronouns, verbs, adjectives, roots, modifiers, interjections, foreign words,
# numbers and emoji. Particles and endings carry grammar, not news.
KIWI_CONTENT = ("N", "VV", "VA", "XR", "M", "IC", "SL", "SH", "SN", "SW", "W_", "USER")


def library_version(tokenizer: Tokenizer) -> str | None:
    if not tokenizer.needs_python:
        return None
    from importlib.metadata import version

    library = {"kiwi": "kiwipiepy", "jieba": "jieba", "rjieba": "rjieba"}.get(
        tokenizer.name, "PyStemmer"
    )
    return f"{library} {version(library)}"


@lru_cache(maxsize=4)
def segmenter(tokenizer: Tokenizer) -> Segmenter:
    if tokenizer.stem:
        return _stemmer(tokenizer.stem)
    return {"jieba": _jieba, "rjieba": _rjieba, "kiwi": _kiwi}[tokenizer.name](tokenizer.user_dict)


def _stemmer(language: str) -> Segmenter:
    import Stemmer

    require_choice("stemmer", language, Stemmer.algorithms())
    stemmer = Stemmer.Stemmer(language, 0)  # no cache: each word comes once
    return lambda lines: "\n".join(stemmer.stemWords(lines.split("\n")))


def _user_words(user_dict: str) -> Iterator[tuple[str, float | None, str | None]]:
    """Each line's word, number and tag. That reads jieba's format and Kiwi's."""
    for line in user_dict.splitlines():
        if line.strip() and not line.startswith("#"):
            word, *rest = line.split()
            numbers = [field for field in rest if re.fullmatch(r"-?\d+(\.\d+)?", field)]
            tags = [field for field in rest if field not in numbers]
            if len(numbers) > 1 or len(tags) > 1 or not "".join(tags).isascii():
                raise EmosqlError(
                    f"The line {quoted(line)} of --user-dict is not a word followed by at most a "
                    "number and a tag. A word cannot hold a space."
                )
            yield word.lower(), float(numbers[0]) if numbers else None, tags[0] if tags else None


def _chinese(cutter: Any, user_dict: str) -> Segmenter:
    for word, frequency, tag in _user_words(user_dict):
        cutter.add_word(word, None if frequency is None else max(int(frequency), 0), tag)
    # Only runs with Chinese in them are cut, so that café, don't and emoji stay whole.
    chinese = re.compile(r"[㐀-鿿]")

    def segment(lines: str) -> str:
        parts = lines.split("\n")
        is_chinese = list(map(chinese.search, parts))
        words = " ".join(cutter.cut("\n".join(compress(parts, is_chinese))))  # one call is quicker
        cut = iter(words.split(" \n "))
        return "\n".join(
            [next(cut) if found else part for part, found in zip(parts, is_chinese, strict=True)]
        )

    return segment


def _jieba(user_dict: str) -> Segmenter:
    import jieba

    jieba.setLogLevel(logging.ERROR)
    return _chinese(jieba.Tokenizer(), user_dict)


def _rjieba(user_dict: str) -> Segmenter:
    import rjieba

    return _chinese(rjieba.Jieba() if user_dict else rjieba, user_dict)


def _kiwi(user_dict: str) -> Segmenter:
    from kiwipiepy import Kiwi

    # Parts hold no space, so the dictionary of phrases could never match. It is slow to load.
    kiwi = Kiwi(num_workers=-1, load_multi_dict=False, load_typo_dict=False)
    for word, score, tag in _user_words(user_dict):
        try:
            kiwi.add_user_word(word, tag or "NNP", score or 0.0)
        except ValueError as error:
            raise EmosqlError(f"Kiwi refuses {quoted(word)} in --user-dict: {error}") from error

    def segment(lines: str) -> str:
        return "\n".join(
            " ".join([token.form for token in tokens if token.tag.startswith(KIWI_CONTENT)])
            for tokens in kiwi.tokenize(lines.split("\n"))
        )

    return segment
