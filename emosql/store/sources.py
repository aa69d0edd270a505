"""Remembers which files were read, in a form that is safe to share: never by an absolute path."""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PureWindowsPath

from emosql.store.settings import Settings


def shared_name(name: str, database: Path) -> str:
    """An absolute path becomes one from the database's folder or, outside it, the file's name."""
    if not PureWindowsPath(name).anchor:  # which knows the absolute paths of every system
        return name
    path, folder = Path(os.path.normpath(name)), database.absolute().parent
    for inside, around in ((path, folder), (path.parent.resolve() / path.name, folder.resolve())):
        if path.is_absolute() and around.name and inside.is_relative_to(around):
            return inside.relative_to(around).as_posix()
    return PureWindowsPath(name).name


def protecting(settings: Settings, files: Iterable[Path], database: Path) -> Settings:
    """`settings`, with the marks that keep output off these files."""
    found = filter(os.path.isfile, files)  # which, unlike Path's, takes a closed folder for a no
    marks = {mark for file in found for mark in _marks(file, database)}
    return replace(settings, source_marks=sorted(marks.union(settings.source_marks)))


def is_protected(settings: Settings, file: Path, database: Path) -> bool:
    return file.is_file() and not _marks(file, database).isdisjoint(settings.source_marks)


def likely_paths(names: Iterable[str], database: Path) -> list[Path]:
    """Where files may be that are known only by the names that were typed."""
    return [folder / name for name in names for folder in (Path(), database.parent)]


def _marks(file: Path, database: Path) -> set[str]:
    """Hashes that find a file again from any folder, and after it has moved with its database."""
    places = [str(file.resolve())]
    with suppress(ValueError):  # on another drive
        places.append(os.path.relpath(file.resolve(), database.resolve().parent))
    spellings = (os.fsencode(os.path.normcase(place)) for place in places)
    return {hashlib.sha256(spelling).hexdigest()[:16] for spelling in spellings}
