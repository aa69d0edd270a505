"""What is fit to show of a user's text, on a terminal or in a chart."""

import re

# Control codes, which a terminal obeys; marks that reorder the text after them; what XML forbids.
_UNFIT = r"\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff"
_IN_A_LINE = re.compile(rf"[{_UNFIT}\t\n]")
_IN_LINES = re.compile(f"[{_UNFIT}]")


def printable(text: str) -> str:
    """`text` as one line, with a space for each character that is not fit to show."""
    return _IN_A_LINE.sub(" ", text)


def printable_lines(text: str) -> str:
    """The same, but line breaks and tabs stay."""
    return _IN_LINES.sub(" ", text)
