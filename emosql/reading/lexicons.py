"""Reads a lexicon of any shape into one row per entry, with a number per category."""

import hashlib
import json
import re
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from emosql.engine.duck import DuckDB, DuckScope
from emosql.engine.scope import Scope
from emosql.engine.statements import Sql, items, literal
from emosql.errors import EmosqlError
from emosql.reading import formats
from emosql.reading.local_file import LocalFile, local_file
from emosql.reading.roles import Request
from emosql.reading.source import Inputs
from emosql.reading.staging import Staging
from emosql.store.settings import MOST_EMOTIONS, Lexicon, Tokenizer, name_key

MOST_CATEGORIES = 1024
NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
NOT_CATEGORIES = (
    "doc freq",
    "dominant",
    "freq",
)  # beside the emotions of our wide export, or DepecheMood's
LONG_COLUMNS = {
    "entry": ("word",),
    "category": ("emotion", "category"),
    "value": ("weight", "probability", "value"),
}
SHAPES = "A row is a word and its numbers, or a word, a category and a number."


@dataclass(frozen=True)
class Entries:
    lexicon: Lexicon
    table: str  # row_id, entry, idf, numbers


@dataclass(frozen=True)
class _Rows:
    """`scope` has `entry_rows`."""

    scope: DuckScope
    lexicon: Lexicon
    place: Callable[[int], str]


def read_lexicon(engine: DuckDB, name: str, path: Path) -> Entries:
    with TemporaryDirectory(prefix="emosql-") as scratch:
        file = local_file(str(path), None, Path(scratch))
        try:
            rows = _vectors(engine, file) or _table(engine, file)
        except EmosqlError as error:
            if isinstance(error.__cause__, UnicodeError):  # --encoding is the input's
                raise EmosqlError(f"The lexicon {name} is not UTF-8. Save it as UTF-8.") from error
            raise
        scope = rows.scope.keep("entry_rows").given(width=len(rows.lexicon.categories))
        [(entries, least, bad_row)] = scope.rows("entry_checks")
        if not entries:
            raise EmosqlError(f"The lexicon {name} has no entries. {SHAPES}")
        if bad_row:
            raise _malformed(rows.place(bad_row))
        with file.path.open("rb") as content:
            digest = hashlib.file_digest(content, "md5").hexdigest()
    are_emotions = 2 <= rows.lexicon.named <= MOST_EMOTIONS
    lexicon = replace(rows.lexicon, name=name, digest=digest, is_shares=are_emotions and least >= 0)
    return Entries(lexicon, scope.relation("entry_rows"))


def _malformed(place: str) -> EmosqlError:
    return EmosqlError(f"{place}: a number of this lexicon is missing, or is no number. {SHAPES}")


def _unnamed(file: LocalFile, width: int) -> Lexicon:
    if width == 1:
        return _with_categories(file, ["value"])
    return replace(_with_categories(file, [str(number + 1) for number in range(width)]), named=0)


def _with_categories(file: LocalFile, categories: list[str]) -> Lexicon:
    if not 0 < len(categories) <= MOST_CATEGORIES:
        raise EmosqlError(
            f"A lexicon has 1 to {MOST_CATEGORIES:,} numbers a word, and {file.name} has {len(categories):,}. {SHAPES}"
        )
    return Lexicon(file.name, categories, len(categories) * (len(categories) <= MOST_EMOTIONS))


def _vectors(engine: DuckDB, file: LocalFile) -> _Rows | None:
    """Words and numbers with spaces between, which is no table: commas and quotes are words here."""
    with file.path.open("rb") as stream:
        lines = [
            line.decode(errors="replace")
            for line in islice(iter(lambda: stream.readline(2**16), b""), 2)
        ]
    has_counts = len(lines) == 2 and re.fullmatch(r"\ufeff?\d+ \d+\s*", lines[0]) is not None
    if not lines or not re.fullmatch(rf"\S+(?: {NUMBER})+\s*", lines[has_counts]):
        return None
    width = len(lines[has_counts].split(" ", 1)[1].split())
    numbered = (
        f"(select row_number() over () as row_id, line from read_csv({literal(file.pattern)}, "
        "columns = {line: 'varchar'}, delim = '\x1f', quote = '', escape = '', header = false, "
        "auto_detect = false, compression = 'none', hive_partitioning = false))"
    )
    scope = Scope(engine).bind(lines=numbered).given(header_rows=int(has_counts), width=width)
    return _Rows(
        scope.using(entry_rows="vector_rows"),
        _unnamed(file, width),
        lambda n: f"{file.name}, line {n}",
    )


def _table(engine: DuckDB, file: LocalFile) -> _Rows:
    staging = Staging(engine, Request({}, all_others=True), [])
    with closing(
        formats.sources(engine, Inputs([file.name], no_header=True), set(), file.scratch)
    ) as sources:
        for source in sources:
            staging.add(source)
    cells = [f"other_{number}" for number in staging.present]
    opening = f"select row_id, {items(cells)} from {staging.cells} order by row_id limit 2"
    if not cells or not (rows := engine.rows(opening)):
        raise file.empty_error()
    header, header_rows = staging.sources[0].columns, 0
    if all(name.isdigit() for name in header):  # a text file or a sheet, which may have no header
        first_id, *first = rows[0]
        has_header = not any(map(_is_numbers, first[1:]))
        header, header_rows = [cell or "" for cell in first] * has_header, first_id * has_header
    if header_rows == rows[-1][0]:
        raise file.empty_error()
    scope = Scope(engine).bind(cells=staging.cells).given(header_rows=header_rows)
    _, *sample = rows[-1]
    keys = [name_key(name) for name in header]
    named = {
        role: cell
        for key, cell in zip(keys, cells, strict=False)
        for role, names in LONG_COLUMNS.items()
        if key in names
    }
    if len(named) == len(LONG_COLUMNS):
        return _long(scope, file, staging, dict(zip(keys, cells, strict=True)) | named)
    if len(cells) > 2 and not _is_numbers(sample[1]) and not any(sample[3:]):
        long = _long(scope, file, staging, dict(zip(LONG_COLUMNS, cells, strict=False)))
        if any(map(_is_numbers, long.lexicon.categories)):  # it is wide, with NA in that cell
            raise _malformed(staging.place(rows[-1][0]))
        return long

    scope = scope.given(entry_cell=Sql(cells[0]))
    if len(cells) == 2 and (sample[1] or "").startswith("["):
        lexicon, numbers = _unnamed(file, sample[1].count(",") + 1), cells[1]
    else:
        # A separator at the end of each line makes a column with no name and no value.
        used = [
            n
            for n in range(1, len(cells))
            if (keys[n] and keys[n] not in NOT_CATEGORIES if keys else sample[n])
        ]
        lexicon = (
            _with_categories(file, [header[n] for n in used])
            if header
            else _unnamed(file, len(used))
        )
        numbers = f"[{items(cells[n] for n in used)}]"
    scope = scope.given(number_cells=Sql(numbers)).using(entry_rows="wide_rows")
    return _Rows(
        scope,
        lexicon,
        staging.place,
    )


def _is_numbers(cell: str | None) -> bool:
    return re.fullmatch(rf"{NUMBER}|\[.*", cell or "") is not None


def _long(scope: DuckScope, file: LocalFile, staging: Staging, cells: dict[str, str]) -> _Rows:
    roles = (*LONG_COLUMNS, "idf", "intercept", "mean share", "tokenizer")
    scope = scope.given(
        **{f"{role.replace(' ', '_')}_cell": Sql(cells.get(role, "null")) for role in roles}
    )
    scope = scope.keep("long_cells").using(long_cells="long_cells")
    names, intercepts, means, tokenizers, bad_rows = zip(
        *scope.rows("categories") or [(None,) * 5], strict=True
    )
    if any(bad_rows):
        raise _malformed(staging.place(min(filter(None, bad_rows))))
    lexicon = _with_categories(file, list(filter(None, names)))
    if "idf" in cells and None not in intercepts + means:
        tokenizer = next(filter(None, tokenizers), None)
        lexicon = replace(
            lexicon,
            intercepts=list(intercepts),
            means=list(means),
            tokenizer=_tokenizer(file, tokenizer) if tokenizer else None,
        )
    scope = scope.for_emotions(lexicon.categories).using(entry_rows="long_rows")
    return _Rows(scope, lexicon, staging.place)


def _tokenizer(file: LocalFile, cell: str) -> Tokenizer:
    try:
        return replace(Tokenizer(**json.loads(cell)), is_automatic=False)
    except (ValueError, TypeError):
        raise EmosqlError(
            f"The column tokenizer of {file.name} is not as emosql wrote it. Export it again."
        ) from None
