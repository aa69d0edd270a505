"""What the rules in sql/text/ need to know about characters, and DuckDB does not.

Working it out takes a pass over all of Unicode, so it is kept in characters.json.
`python -m emosql.text.characters` writes that file anew.
"""

import json
import sys
import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path

FILE = Path(__file__).with_suffix(".json")
# Cut-off feeds leave these without their semicolon. The others, such as &not, would take words.
BARE_ENTITIES = ("amp", "lt", "gt", "quot", "nbsp")


@cache
def facts() -> dict[str, str]:
    """Each is the inside of a regex's brackets, or a table in the form |key=value|key=value|."""
    stored: dict[str, str] = json.loads(FILE.read_text(encoding="utf-8"))
    return stored


@cache
def plain_forms() -> dict[int, str]:
    """The table `plain_forms`, for str.translate."""
    return {ord(entry[0]): entry[2:] for entry in facts()["plain_forms"].split("|") if entry}


def derived() -> dict[str, str]:
    import regex

    everything = "".join(map(chr, (*range(0xD800), *range(0xE000, sys.maxunicode + 1))))

    def having(properties: str) -> set[str]:
        return set(regex.findall(properties, everything, regex.VERSION1))

    # ©, ® and ™ are emoji too, but stand in texts as small print.
    pictures = having(r"[\p{Extended_Pictographic}--[©®™Ⓜ]]")
    forms = {
        character: form
        for character in everything
        if character not in pictures and (form := _plain_form(character)) != character
    }
    forms |= dict.fromkeys(having(r"[\p{Default_Ignorable_Code_Point}&&\pL]"), " ")
    # The zero-width space parts words. The joiner and the tags also build emoji.
    invisible = having(
        r"[\p{Default_Ignorable_Code_Point}--\pL--[\u200b\u200d\U000e0020-\U000e007f]]"
    )
    vowel_points = having(r"[\p{Mn}&&[\p{Block=Arabic}\p{Block=Hebrew}]]")
    hamzas = set("\u0653\u0654\u0655")  # NFC makes letters of these
    # A search stops at its entry, so the forms in which whole texts are written come first.
    wide = having(r"\p{Block=Halfwidth_And_Fullwidth_Forms}")
    styled = having(r"\p{Block=Mathematical_Alphanumeric_Symbols}")
    ordered = sorted(forms, key=lambda c: (c not in wide, c not in styled, c))
    return {
        "unicode_version": unicodedata.unidata_version,
        "entities": _table(_entities()),
        "plain_forms": _table((character, forms[character]) for character in ordered),
        "variants": _ranges(forms),
        "unspoken": _ranges(invisible | (vowel_points - hamzas) | {"\N{ARABIC TATWEEL}"}),
        "accents": _ranges(c for c in everything if _is_accent(c)),
        "pictures": _ranges(
            pictures
            | having(r"[\p{Block=Miscellaneous_Symbols}\p{Block=Dingbats}\p{Emoji_Modifier}]")
            - set(forms)
        ),
        "japanese_kanji": "".join(filter(_is_only_japanese, sorted(having(r"\p{Han}")))),
    }


def _plain_form(character: str) -> str:
    """NFKC, where that gives the word that a reader sees. NFC is left to DuckDB."""
    category, kind = unicodedata.category(character), unicodedata.decomposition(character)
    if category == "Nd":
        return str(unicodedata.decimal(character))
    form = unicodedata.normalize("NFKC", character)
    if form == unicodedata.normalize("NFC", character) or not any(map(_is_in_words, form)):
        return character
    name = unicodedata.name(character)
    if name.startswith("HANGUL LETTER") or name.endswith((" SARA AM", " SIGN AM")):
        return character  # ㅋ and ำ are what people type, and NFKC's forms are not
    if category[0] in "LM" or category == "Nl" or kind.startswith("<square>"):
        return form
    if category == "No":  # 10½ is not 101/2, and ① numbers what follows
        return form if kind.startswith(("<sub>", "<super>")) else f" {form} "
    return form if category == "So" and len(form) == 1 else character


def _is_in_words(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN"


def _is_accent(character: str) -> bool:
    """Whether NFC has to sort it among its neighbours."""
    return unicodedata.combining(unicodedata.normalize("NFD", character)[0]) > 0


def _is_only_japanese(kanji: str) -> bool:
    everyday = b"\x88" <= kanji.encode("shift_jis", "ignore") < b"\x98\x73"  # JIS level 1
    return everyday and not any(kanji.encode(chinese, "ignore") for chinese in ("gb2312", "big5"))


def _entities() -> list[tuple[str, str]]:
    import html.entities

    named = [name for name in html.entities.html5 if name.endswith(";") or name in BARE_ENTITIES]
    named.sort(key=lambda name: (name.rstrip(";") not in html.entities.name2codepoint, name))
    windows = [f"#{number};" for number in range(128, 160)]  # browsers read these as Windows-1252
    return [(name, html.unescape(f"&{name}")) for name in (*windows, *named)]


def _table(entries: Iterable[tuple[str, str]]) -> str:
    blanked = str.maketrans("|\t\n", "   ")
    return "".join(f"|{key}={value.translate(blanked)}" for key, value in entries) + "|"


def _ranges(characters: Iterable[str]) -> str:
    codes = set(map(ord, characters))
    firsts = sorted(code for code in codes if code - 1 not in codes)
    lasts = sorted(code for code in codes if code + 1 not in codes)
    return "".join(
        rf"\x{{{first:X}}}" + rf"-\x{{{last:X}}}" * (last > first)
        for first, last in zip(firsts, lasts, strict=True)
    )


if __name__ == "__main__":
    FILE.write_text(json.dumps(derived(), ensure_ascii=False, indent=2) + "\n", encoding="utf-8")
