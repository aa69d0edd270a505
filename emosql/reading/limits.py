"""How much the reader takes. Each limit is checked before the input is held in memory."""

from collections.abc import Iterator
from typing import Protocol

from emosql.errors import EmosqlError
from emosql.store.settings import MOST_DOCUMENT_BYTES, MOST_DOCUMENT_MB

MOST_COLUMNS = 2_500
LONGEST_LINE = 3 * MOST_DOCUMENT_BYTES  # JSON's escapes can triple a document
MOST_WRAPPED_JSON_MB = 500
CHUNK = 2**20


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


def too_long(place: str) -> EmosqlError:
    return EmosqlError(
        f"{place}: the text is over the limit of {MOST_DOCUMENT_MB} MB a document. "
        "Split or shorten it."
    )


def check_width(columns: int, whose: str) -> None:
    if columns > MOST_COLUMNS:
        raise EmosqlError(
            f"{whose} has {columns:,} columns, over the limit of {MOST_COLUMNS:,}. "
            "Delete some, or select those that you need with --query."
        )


def checked_chunks(stream: Readable, name: str) -> Iterator[bytes]:
    """The bytes of a table or of JSON, up to a stretch that no line end or closing quote divides."""
    line, stretch = 1, 0
    while chunk := stream.read(CHUNK):
        if chunk.endswith(b"\\"):
            chunk += stream.read(1)
        line += chunk.count(b"\n")
        divided = b"\n" in chunk or b"\r" in chunk or chunk.count(b'"') > chunk.count(b'\\"')
        stretch = 0 if divided else stretch + len(chunk)
        if stretch > LONGEST_LINE:
            raise too_long(f"{name}, line {line}")
        yield chunk
