"""Writes files whole or not at all, and never over one that matters."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from emosql.errors import EmosqlError

PathLike = str | os.PathLike[str]


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """A path to write to, on the disk of `target`. What is left there at the end is deleted."""
    if not target.parent.is_dir():
        raise EmosqlError(f"There is no folder {target.parent} for {target.name}. Create it first.")
    with TemporaryDirectory(prefix=".emosql-draft-", dir=target.parent) as folder:
        yield Path(folder) / target.name


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A draft that takes the place of `target`, and its permissions, if all goes well."""
    with draft_of(target.resolve() if target.is_symlink() else target) as draft:
        yield draft
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target.resolve())


def refuse_to_replace(target: Path, precious: Iterable[PathLike]) -> None:
    if target.is_dir():
        raise EmosqlError(f"{target} is a folder. Name a file to write.")
    for path in map(Path, precious):
        if target.exists() and path.exists() and target.samefile(path):
            raise EmosqlError(f"Writing {target} would replace an input or the database. "
                              "Choose another name.")  # fmt: skip
