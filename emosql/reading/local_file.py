"""An input file: its bytes, and its text."""

import glob
import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from emosql.errors import EmosqlError


@dataclass(frozen=True)
class LocalFile:
    name: str  # as the user gave it
    path: Path
    encoding: str | None
    scratch: Path

    @property
    def is_gzip(self) -> bool:
        return self.path.suffix.lower() == ".gz"

    @property
    def suffix(self) -> str:
        return Path(self.name.lower().removesuffix(".gz")).suffix

    @property
    def pattern(self) -> str:
        """DuckDB takes every path for a glob."""
        return glob.escape(str(self.path.absolute()))

    @property
    def compression(self) -> str:
        return f"compression = '{'gzip' if self.is_gzip else 'uncompressed'}'"

    @contextmanager
    def open(self, mode: str = "rt", newline: str | None = None) -> Iterator[IO[Any]]:
        encoding = (self.encoding or "utf-8-sig") if mode == "rt" else None
        opener: Any = gzip.open if self.is_gzip else open
        try:
            with opener(self.path, mode, encoding=encoding, newline=newline) as file:
                yield file
        except UnicodeError as error:
            raise EmosqlError(
                f"{self.name} is not {self.encoding or 'UTF-8'} text. Name its encoding with "
                "--encoding, such as cp949, gb18030, cp1252 or utf-16."
            ) from error
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise EmosqlError(f"{self.name} is not a whole gzip file. Fetch it again.") from error
