"""Finds what --lexicon names: the bundled one, another emosql database, or a file."""

import glob
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from emosql.engine.statements import literal
from emosql.errors import EmosqlError, quoted
from emosql.messages import progress
from emosql.model.methods import METHODS, REFINED
from emosql.public import views
from emosql.reading.lexicons import Entries, read_lexicon
from emosql.reading.local_file import first_bytes
from emosql.store.connecting import Resources
from emosql.store.database import Store, open_store
from emosql.store.files import PathLike
from emosql.store.settings import Lexicon
from emosql.update import migrations

BUNDLED = {"english": Path(__file__).parents[1] / "assets" / "english.parquet"}
NONE = "none"


@dataclass(frozen=True)
class Lexicons:
    """What a command does to the database's lexicons. A name that it has already is replaced."""

    drops_all: bool = False
    added: Sequence[Entries] = ()

    def __bool__(self) -> bool:
        return self.drops_all or bool(self.added)


def read_lexicons(store: Store, given: Sequence[PathLike]) -> Lexicons:
    """Call it outside a transaction, as the reader asks."""
    added = [_read(store, each) for each in given if each not in (NONE, "")]
    names = [each.lexicon.name for each in added]
    if twice := [name for name in names if names.count(name) > 1]:
        raise EmosqlError(
            f"Two lexicons are called {quoted(twice[0])}. Rename one, or leave it out."
        )
    return Lexicons(len(added) < len(given), added)


def _read(store: Store, given: PathLike) -> Entries:
    progress(f"Reading {given}")
    if isinstance(given, str) and given in BUNDLED:
        return _bundled(BUNDLED[given])
    path = Path(given).expanduser()
    if not path.is_file():
        raise EmosqlError(
            f"There is no lexicon {given}. Name a file, {', '.join(BUNDLED)} or {NONE}."
        )
    if first_bytes(path)[8:12] != b"DUCK":
        return read_lexicon(store.engine, path.name, path)
    if store.path.exists() and path.samefile(store.path):
        raise EmosqlError(f"{path} cannot be its own lexicon: it has learned from these votes.")
    with TemporaryDirectory(prefix="emosql-") as folder:
        export = Path(folder, "export.parquet")
        other = migrations.readable(open_store(path, Resources()), Resources())
        try:
            select = views.exported(other, METHODS[other.settings.only_method or REFINED.name].view)
            other.engine.run(f"copy ({select}) to {literal(str(export))}")
        finally:
            other.close()
        entries = read_lexicon(store.engine, path.name, export)
    return replace(entries, lexicon=replace(entries.lexicon, tokenizer=other.settings.tokenizer))


def _bundled(path: Path) -> Entries:
    """`make lexicon` has written it as the reader would leave it."""
    lexicon = Lexicon.from_dict(json.loads(path.with_suffix(".json").read_text(encoding="utf-8")))
    file = f"read_parquet({literal(glob.escape(str(path)))}, hive_partitioning = false)"
    return Entries(lexicon, f"(select file_row_number + 1 as row_id, * from {file})")
