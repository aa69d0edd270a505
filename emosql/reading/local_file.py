"""An input as a plain file on disk, and its text."""

import glob
import gzip
import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from emosql.errors import EmosqlError
from emosql.reading import limits

STDIN = "-"
GZIP = b"\x1f\x8b"


@dataclass(frozen=True)
class LocalFile:
    name: str  # as the user gave it
    path: Path
    encoding: str | None
    scratch: Path

    @property
    def suffix(self) -> str:
        return Path(self.name.lower().removesuffix(".gz")).suffix

    @property
    def pattern(self) -> str:
        """DuckDB takes every path for a glob."""
        return glob.escape(str(self.path.absolute()))

    def empty_error(self) -> EmosqlError:
        return EmosqlError(f"{self.name} is empty. Export it again, or leave it out.")

    @contextmanager
    def text(self, newline: str | None = None) -> Iterator[TextIO]:
        try:
            with self.path.open(encoding=self.encoding or "utf-8-sig", newline=newline) as file:
                yield file
        except UnicodeError as error:
            raise EmosqlError(
                f"{self.name} is not {self.encoding or 'UTF-8'} text. Name its encoding with "
                "--encoding, such as cp949, gb18030, cp1252 or utf-16."
            ) from error


def first_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(256)


def local_file(name: str, encoding: str | None, scratch: Path) -> LocalFile:
    """Pipes and gzip files are copied out, since a reader may need to go through twice."""
    path = Path(name)
    if name == STDIN or not path.is_file():
        with (
            nullcontext(sys.stdin.buffer) if name == STDIN else path.open("rb") as pipe,
            (path := scratch / "piped").open("wb") as copy,
        ):
            shutil.copyfileobj(pipe, copy)
    if first_bytes(path).startswith(GZIP):
        try:
            with gzip.open(path) as packed, (path := scratch / "unpacked").open("wb") as copy:
                if packed.peek(4).startswith(b"PAR1"):
                    shutil.copyfileobj(packed, copy)
                copy.writelines(limits.checked_chunks(packed, name))
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise EmosqlError(f"{name} is not a whole gzip file. Fetch it again.") from error
    return LocalFile("stdin" if name == STDIN else name, path, encoding, scratch)
