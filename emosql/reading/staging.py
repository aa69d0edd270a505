"""Gathers the cells of all sources in one table, as text, under the names that sql/reading/ uses."""

import re
from bisect import bisect_left
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import unquote

import duckdb

from emosql.engine.duck import DuckDB, first_line
from emosql.engine.statements import items, literal
from emosql.errors import EmosqlError, quoted
from emosql.messages import progress
from emosql.reading import limits, nested
from emosql.reading.roles import Request
from emosql.reading.source import Source
from emosql.store.settings import OtherColumn, name_key

WIDE = 100  # DuckDB plans a condition per column in time that grows as the square of their number
NO_PARTITION = ("__HIVE_DEFAULT_PARTITION__", "NULL")


@dataclass
class Staging:
    engine: DuckDB
    request: Request
    others: list[OtherColumn]
    table: str = ""
    sources: list[Source] = field(default_factory=list)
    # By source: the row_id before its first, the columns that play each role, and its `others`.
    offsets: list[int] = field(default_factory=list)
    role_columns: list[dict[str, list[str]]] = field(default_factory=list)
    other_numbers: list[list[int]] = field(default_factory=list)
    # The numbers, in `others`, of the columns that the table has, and of those asked for by name.
    present: list[int] = field(default_factory=list)
    kept: list[int] = field(default_factory=list)

    def add(self, source: Source) -> None:
        if not source.columns:  # an empty JSON array
            return
        progress(f"Reading {source.name}")
        source, positions = self._resolved(source)
        others = self._other_cells(source, positions)
        cells = self._role_cells(positions) | {f"other_{n}": cell for n, cell in others.items()}
        try:
            self._insert(source, cells)
        except duckdb.Error as error:
            raise EmosqlError(f"Could not read {source.name}: {first_line(error)}") from error
        self.other_numbers.append(list(others))
        self.role_columns.append(
            {name: [source.columns[at] for at in found] for name, found in positions.items()}
        )

    @property
    def cells(self) -> str:
        """row_id numbers the rows from 1, on from one file to the next.

        Outside a transaction, rowid counts the rows in order. row_number() would use one core.
        """
        columns = "rowid + shift as row_id, * exclude (shift, is_blank)"
        return f"(select {columns} from {self.table} where not is_blank)"

    def place(self, row_id: int) -> str:
        file_id = self._file_of(row_id)
        source = self.sources[file_id]
        return f"{source.name}, {source.locate(row_id - self.offsets[file_id])}"

    def column(self, row_id: int, role: str, number: int = 0) -> str:
        return quoted(self.role_columns[self._file_of(row_id)][role][number])

    def _file_of(self, row_id: int) -> int:
        return bisect_left(self.offsets, row_id) - 1

    def _resolved(self, source: Source) -> tuple[Source, dict[str, list[int]]]:
        """The source with every column that a role names, and where each role's columns are."""
        roles = self.request.roles
        source = self._with_name_groups(source)
        if roles:  # a lexicon has none, and its columns go by their places
            source = _with_constants(source, _partitions(source.name))
        names = [name for role in roles.values() for choice in role.choices for name in choice]
        source = nested.with_paths(source, names)
        try:
            positions = {
                name: role.positions(source.columns, source.name) for name, role in roles.items()
            }
        except EmosqlError as error:
            raise EmosqlError(f"{error} {source.advice}".strip()) from None
        for at in dict.fromkeys(positions.get("text", [])):
            source = nested.with_plain_text(source, at)
        stray_bytes = {
            source.not_utf8[
                at
            ]: f"column {quoted(source.columns[at])} holds bytes, not UTF-8 text. "
            "Write the file again with strings."
            for at in positions.get("text", []) + positions.get("label", [])
            if at in source.not_utf8
        }
        return replace(source, misfits={**source.misfits, **stray_bytes}), positions

    def _with_name_groups(self, source: Source) -> Source:
        if not self.request.from_name:
            return source
        is_optional = self.request.name_is_optional
        groups = name_groups(self.request.from_name, source.name, is_optional)
        both = set(map(name_key, groups)) & set(map(name_key, source.columns))
        if both and not is_optional:
            raise EmosqlError(
                f"{source.name} already has a column {quoted(min(both))}. "
                "Give the group in --from-name another name."
            )
        return _with_constants(source, groups)

    def _role_cells(self, positions: dict[str, list[int]]) -> dict[str, str]:
        def joined(role: str) -> str:
            cells = [f"v{at}" for at in positions.get(role, [])] or ["cast(null as varchar)"]
            return f"nullif(concat_ws(chr(10), {', '.join(cells)}), '')" if cells[1:] else cells[0]

        cells = {"text": joined("text"), "id": joined("id"), "date_cell": joined("date")}
        cells |= {role: joined(role) for role in ("label", "audience") if role in positions}
        return cells | {f"cell_{k}": f"v{at}" for k, at in enumerate(positions.get("votes", []), 1)}

    def _other_cells(self, source: Source, positions: dict[str, list[int]]) -> dict[int, str]:
        kept = positions.get("keep", [])
        used = {at for role, found in positions.items() if role != "audience" for at in found}
        rest = [
            at for at in range(len(source.columns)) if self.request.all_others and at not in used
        ]
        numbers = {name_key(other.name): number for number, other in enumerate(self.others)}
        cells: dict[int, str] = {}
        for at in dict.fromkeys(kept + rest):
            name = source.columns[at].strip().replace("\0", "") or f"column_{at + 1}"
            while (number := numbers.setdefault(name_key(name), len(self.others))) in cells:
                name += "_2"
            if number == len(self.others):
                self.others.append(OtherColumn(name))
                limits.check_width(len(self.others), f"With {source.name}, the database")
            cells[number] = f"v{at}"
            if at in source.declared_text and not self.others[number].type:
                self.others[number] = replace(self.others[number], type="VARCHAR", stays_text=True)
            if at in kept and number not in self.kept:
                self.kept.append(number)
        present = set(self.present)
        new = [number for number in cells if number not in present]
        self.present += new
        for number in new if self.table else []:
            self.engine.run(f"alter table {self.table} add column other_{number} varchar")
        return cells

    def _insert(self, source: Source, cells: dict[str, str]) -> None:
        refusals = (
            duckdb.InvalidInputException,
            duckdb.ConversionException,
            duckdb.NotImplementedException,
        )
        while source.next_try:
            if source.relation:
                with suppress(*refusals):
                    return self._store(source, cells)
            source, _ = self._resolved(source.next_try())
        return self._store(source, cells)

    def _store(self, source: Source, cells: dict[str, str]) -> None:
        so_far = f"select count(*), max(rowid + shift) filter (not is_blank) from {self.table}"
        [(staged, last_row_id)] = self.engine.rows(so_far) if self.table else [(0, 0)]
        offset = last_row_id or 0
        faults = [f"if({test}, {literal(fault)}, null)" for test, fault in source.misfits.items()]
        paths = [f"if({test}, {literal(path)}, null)" for path, test in source.paths.items()]
        checks = (
            f"{source.is_blank} as is_blank, "
            f"coalesce({', '.join([*faults, 'cast(null as varchar)'])}) as misfit, "
            f"cast({f'[{items(paths)}]' if paths else 'null'} as varchar[]) as paths_found"
        )
        select = (
            f"select {len(self.sources)} as file_id, {offset + 1 - staged} as shift, "
            "is_blank, misfit, paths_found, "
            f"{', '.join(f'{cell} as {name}' for name, cell in cells.items())} "
            f"from {_trimmed(source, checks)}"
        )
        if self.table:
            self.engine.append(self.table, select)
        else:
            self.table = self.engine.table("cells", select)
        self.sources.append(source)
        self.offsets.append(offset)


def _trimmed(source: Source, checks: str) -> str:
    """The source's cells as v0, v1 and so on, with no spaces around them and NULL if empty."""

    def trimmed(cell: str) -> str:
        # trim() reads the whole text, so it is spared the cells that do not need it.
        return f"nullif(if({cell} like ' %' or {cell} like '% ', trim({cell}), {cell}), '')"

    numbers = range(len(source.cells))
    if len(numbers) > WIDE:
        raw = f"list_transform([{items(source.cells)}], lambda cell: {trimmed('cell')}) as r"
        cells = items(f"r[{at + 1}] as v{at}" for at in numbers)
    else:
        raw = items(f"{cell} as r{at}" for at, cell in enumerate(source.cells))
        cells = items(f"{trimmed(f'r{at}')} as v{at}" for at in numbers)
    rows = f"(select {raw}, {checks} from {source.relation})"
    return f"(select is_blank, misfit, paths_found, {cells} from {rows})"


def _with_constants(source: Source, values: dict[str, str | None]) -> Source:
    """A column for each value, unless the source has one of that name."""
    taken = set(map(name_key, source.columns))
    new = {name: value for name, value in values.items() if name_key(name) not in taken}
    cells = [f"cast({literal(value)} as varchar)" for value in new.values()]
    return replace(source, columns=[*source.columns, *new], cells=source.cells + cells)


def _partitions(file: str) -> dict[str, str | None]:
    """The columns that pandas, Spark and DuckDB move into the names of folders, as in page=cnn."""
    folders = (re.fullmatch(r"([^=]+)=([^=]*)", folder) for folder in Path(file).parent.parts)
    return {
        unquote(found[1]): None if found[2] in NO_PARTITION else unquote(found[2])
        for found in folders
        if found
    }


def name_groups(pattern: str, file: str, is_optional: bool = False) -> dict[str, str | None]:
    """What the named groups of --from-name find in a file's name or, failing that, its path."""
    try:
        regex = re.compile(re.sub(r"\(\?<(?=\w)", "(?P<", pattern))
    except re.error as error:
        raise EmosqlError(f"--from-name is not a regular expression: {error}.") from error
    if not regex.groupindex:
        raise EmosqlError("--from-name needs a named group, as in '(?P<page>[a-z]+)_posts'.")
    found = regex.search(Path(file).name) or regex.search(Path(file).as_posix())
    if not found and is_optional:
        return {}
    if not found:
        raise EmosqlError(
            f"The name {file} does not match --from-name {pattern}. "
            "Give another pattern, or '' for none."
        )
    return found.groupdict()
