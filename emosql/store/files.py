"""Writes files whole or not at all, and never over one that matters."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from emosql.engine.duck import first_line
from emosql.errors import EmosqlError

PathLike = str | os.PathLike[str]

# On Windows a private folder's files stay private wherever they are moved.
DRAFT_MODE = 0o777 if os.name == "nt" else 0o700


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """A path to write to, on the disk of `target`. What is left there at the end is deleted."""
    if not target.parent.is_dir():
        raise EmosqlError(f"There is no folder {target.parent} for {target.name}. Create it first.")
    folder = target.parent / f".emosql-draft-{os.urandom(6).hex()}"
    try:
        folder.mkdir(DRAFT_MODE)
    except OSError as error:
        raise EmosqlError(
            f"Could not write {target}: {error.strerror}. Choose a folder that you can write to."
        ) from error
    try:
        yield folder.absolute() / target.name
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A draft that takes the place of `target`, and its permissions, if all goes well.

    A pipe or a device stays what it is, and gets the draft's bytes.
    """
    with (_streamed if is_stream(target) else _swapped)(target) as draft:
        try:
            yield draft
        except duckdb.IOException as error:
            reason = first_line(Exception(str(error).replace(str(draft), str(target))))
            raise EmosqlError(f"Could not write {target}: {reason}") from error
        except OSError as error:
            if error.filename and Path(error.filename).parent == draft.parent:
                error.filename = str(target)
            raise


@contextmanager
def _swapped(target: Path) -> Iterator[Path]:
    with draft_of(target.resolve() if target.is_symlink() else target) as draft:
        yield draft
        if target.exists():
            draft.chmod(target.stat().st_mode)
        try:
            draft.replace(target.resolve())
        except OSError as error:
            raise EmosqlError(
                f"Could not replace {target}: {error.strerror}. "
                "Close the program that has it open, or choose another name."
            ) from error


@contextmanager
def _streamed(target: Path) -> Iterator[Path]:
    with TemporaryDirectory(prefix="emosql-") as folder:
        draft = Path(folder) / target.name
        yield draft
        with draft.open("rb") as written, target.open("ab") as stream:
            shutil.copyfileobj(written, stream)


def is_stream(path: Path) -> bool:
    """A pipe, a device, or an open file such as /dev/stdout, wherever the shell has pointed it."""
    if not path.exists() or path.is_dir():
        return False
    while path.parent.resolve() != Path("/dev/fd").resolve():
        if not path.is_symlink():
            return not path.is_file()
        path = path.parent / path.readlink()
    return True


def check_writable(target: Path) -> None:
    if not is_stream(target):
        with draft_of(target.resolve() if target.is_symlink() else target):
            pass


def refuse_to_replace(target: Path, precious: Iterable[PathLike]) -> None:
    if target.is_dir():
        raise EmosqlError(f"{target} is a folder. Name a file to write.")
    if target.is_file() and any(_is_same(target, path) for path in precious):
        raise would_replace(target)


def would_replace(target: Path) -> EmosqlError:
    return EmosqlError(
        f"Writing {target} would replace an input or the database. Choose another name."
    )


def _is_same(target: Path, path: PathLike) -> bool:
    try:
        return target.samefile(path)
    except OSError:
        return False


def is_database(path: Path) -> bool:
    """Any DuckDB file or its log, told by the first bytes: to open it would take its lock."""
    for file in (path, Path(str(path).removesuffix(".wal"))):
        if file.is_file() and os.access(file, os.R_OK):
            with file.open("rb") as start:
                if start.read(20)[8:].startswith(b"DUCK") and b"\0" in start.read(20):
                    return True
    return False
