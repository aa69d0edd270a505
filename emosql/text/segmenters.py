"""The tokenizers that need Python. Each divides, or stems, what the SQL tokenizer has split."""

import os
import re
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from itertools import chain
from typing import Any

from emosql.errors import EmosqlError, quoted, require_choice
from emosql.store.settings import Tokenizer
from emosql.text import user_words

# Parts in, a line each; their words out, on the same lines with spaces between.
Segmenter = Callable[[str], str]

# Nouns, numerals, pronouns, verbs, adjectives, roots, modifiers, interjections, foreign words,
# numbers, emoji and 아니다. Particles and endings carry grammar, not news.
KIWI_CONTENT = ("N", "VV", "VA", "VCN", "XR", "M", "IC", "SL", "SH", "SN", "SW", "W_", "USER")
KOREAN_NEGATIONS = frozenset({"않", "못하", "아니하", "말"})  # the auxiliary verbs that are kept
HANGUL = re.compile("[ㄱ-ㆎ가-힣]")
HAN = "㐀-鿿\U00020000-\U0003ffff"
# jieba takes quadratic time over a run of characters that it has no words for.
STRETCH = re.compile(r".{1,1000}|\n")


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


def divided(tokenizer: Tokenizer, portions: Iterable[str]) -> list[str]:
    """Only rjieba gains from threads, as it lets go of Python's lock. Kiwi has its own."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        apply = pool.map if tokenizer.name == "rjieba" else map
        return list(apply(segmenter(tokenizer), portions))


def _stemmer(language: str) -> Segmenter:
    import Stemmer

    require_choice("stemmer", language, Stemmer.algorithms())
    stemmer = Stemmer.Stemmer(language, 0)  # no cache: each word comes once
    return lambda lines: "\n".join(stemmer.stemWords(lines.split("\n")))


def _taught(cutter: Any, user_dict: str) -> Any:
    for word, frequency, tag in user_words.entries(user_dict):
        cutter.add_word(word, None if frequency is None else max(int(frequency), 0), tag)
    return cutter


def _chinese(cut: Callable[[str], Iterable[str]], user_dict: str) -> Segmenter:
    # jieba knows Chinese, a to z and digits. It would spell out café, don't, Привет and emoji.
    whole = "".join(f"{word}|" for word in user_words.patterns(user_dict))
    other = rf"(?:(?!{whole}\n)[^{HAN}\n])" if whole else rf"[^{HAN}\n]"
    foreign = re.compile(rf"({whole}(?<![a-z0-9])[a-z0-9]*+{other}+)", re.ASCII)
    any_foreign = re.compile(rf"{whole}[^{HAN}a-z0-9\n]")  # far quicker to look for, and rare

    def segment(lines: str) -> str:
        stretches = foreign.split(lines) if any_foreign.search(lines) else [lines]
        # A tab holds each foreign word's place: a few long calls are quicker than many short ones.
        words = " ".join(cut("\t".join(stretches[::2])))
        stretches[::2] = words.replace(" \n", "\n").replace("\n ", "\n").split("\t")
        return "".join(stretches)

    return segment


def _jieba(user_dict: str) -> Segmenter:
    import jieba

    # Left to itself it keeps a cache in the temporary folder, which all users share.
    cutter = jieba.Tokenizer()
    cutter.FREQ, cutter.total = cutter.gen_pfdict(cutter.get_dict_file())
    cutter.initialized = True
    _taught(cutter, user_dict)

    def cut(lines: str) -> Iterable[str]:
        return chain.from_iterable(map(cutter.cut, STRETCH.findall(lines)))

    return _chinese(cut, user_dict)


def _rjieba(user_dict: str) -> Segmenter:
    import rjieba

    cutter = _taught(rjieba.Jieba(), user_dict) if user_dict else rjieba
    return _chinese(cutter.cut, user_dict)


def _kiwi(user_dict: str) -> Segmenter:
    from kiwipiepy import Kiwi

    # Parts hold no space, so the dictionary of phrases could never match. It is slow to load.
    kiwi = Kiwi(num_workers=-1, load_multi_dict=False, load_typo_dict=False)
    for word, score, tag in user_words.entries(user_dict):
        try:
            kiwi.add_user_word(word, tag or "NNP", score or 0.0)
        except ValueError as error:
            raise EmosqlError(f"Kiwi refuses {quoted(word)} in --user-dict: {error}") from error

    def segment(lines: str) -> str:
        # Other parts are words already, and Kiwi would cut don't and :( to pieces.
        parts = lines.split("\n")
        korean = [at for at, part in enumerate(parts) if HANGUL.search(part)]
        for at, tokens in zip(korean, kiwi.tokenize([parts[at] for at in korean]), strict=True):
            parts[at] = _korean_words(tokens)
        return "\n".join(parts)

    return segment


def _korean_words(tokens: Iterable[Any]) -> str:
    """A prefix stays on its word: without it, 불합격 (failed) is 합격 (passed)."""
    words = ""
    for token in tokens:
        tag = token.tag
        if tag == "XPN":
            words += token.form
        elif tag.startswith(KIWI_CONTENT) or (tag == "VX" and token.form in KOREAN_NEGATIONS):
            words += token.form + " "
    return words.rstrip()
