"""Cells that hold an object or a list. Whatever the format, they are read as JSON."""

from collections.abc import Iterable
from dataclasses import replace

from emosql.engine.statements import literal
from emosql.errors import quoted
from emosql.reading.source import NO_VALUE, Source
from emosql.store.settings import name_key


def with_parents(wanted: set[str]) -> set[str]:
    """reactions.angry may be a column, or a key in the column reactions."""
    return wanted | {name[:at] for name in wanted for at in _dots(name)}


def with_paths(source: Source, names: Iterable[str]) -> Source:
    """Adds a column for each name that is a path into one of the source's."""
    keys = [name_key(column) for column in source.columns]
    by_parent: dict[int, dict[str, str]] = {}
    for name in {name_key(name): name for name in names}.values():
        ends = [at for at in _dots(name) if name_key(name[:at]) in keys]
        if ends and name_key(name) not in keys:
            paths = by_parent.setdefault(keys.index(name_key(name[: ends[-1]])), {})
            paths[name] = literal(pointer(name[ends[-1] + 1 :].split(".")))
    for parent, paths in by_parent.items():
        source = _with_paths_into(source, parent, paths)
    return source


def with_plain_text(source: Source, at: int) -> Source:
    """Joins a list's pieces: paragraphs, or the strings and {"type", "text"} of a chat export."""
    cell, column = source.cells[at], source.columns[at]
    # Where every cell is a string, a document may well look like JSON. Only marked-up pieces count.
    marked_up = f"{cell} like '[%{{_type_:%_text_:%}}%]'"
    value = f"_emosql_pieces_{at}"
    source = _selecting(source, source.as_json.get(at) or _parsed(cell, marked_up), value)
    pieces = (
        f"list_transform(json_extract({value}, '$[*]'), lambda piece: case "
        "when json_type(piece) in ('OBJECT', 'ARRAY') then json_extract_string(piece, '/text') "
        "else coalesce(json_extract_string(piece, '$'), '') end)"
    )
    is_marked_up = f"list_contains(json_type({value}, '$[*]'), 'OBJECT')"
    text = (
        f"case when {value} is null then {cell} "
        f"when json_type({value}) <> 'ARRAY' then json_extract_string({value}, '$') "
        f"when {is_marked_up} then array_to_string({pieces}, '') "
        f"else array_to_string({pieces}, chr(10)) end"
    )
    misfit = (
        f"case when {value} is null then {'false' if at in source.as_json else marked_up} "
        f"else json_type({value}) = 'OBJECT' or list_contains("
        f"list_transform({pieces}, lambda piece: piece is null), true) end"
    )
    fault = (
        f"column {quoted(column)} holds an object or a list, not text. Name a key in it, as in "
        f"--text {quoted(column + '.KEY')}, or pick the text out with --query."
    )
    cells = [*source.cells[:at], text, *source.cells[at + 1 :]]
    return replace(source, cells=cells, misfits={**source.misfits, misfit: fault})


def pointer(keys: Iterable[str]) -> str:
    return "".join("/" + key.replace("~", "~0").replace("/", "~1") for key in keys)


def _dots(name: str) -> list[int]:
    return [at for at, character in enumerate(name) if character == "."]


def _with_paths_into(source: Source, parent: int, paths: dict[str, str]) -> Source:
    cell, value = source.cells[parent], f"_emosql_object_{parent}"
    parsed = _parsed(cell, "true")
    if declared := source.as_json.get(parent):
        parsed = f"if(json_type({declared}) <> 'VARCHAR', {declared}, {parsed})"
    source = _selecting(source, parsed, value)
    misfit = (
        f"lower(trim({cell})) not in {literal(['', '[]', 'nan', *NO_VALUE])} "
        f"and json_type({value}) is distinct from 'OBJECT'"
    )
    fault = (
        f"column {quoted(source.columns[parent])} holds no object such as "
        '{"angry": 7}. Mend the cell, or pick the values out with --query.'
    )
    for name, path in paths.items():
        source = replace(
            source,
            columns=[*source.columns, name],
            cells=[*source.cells, f"json_extract_string({value}, {path})"],
            as_json={**source.as_json, len(source.cells): f"json_extract({value}, {path})"},
            paths={**source.paths, name: f"json_exists({value}, {path})"},
        )
    return replace(source, misfits={**source.misfits, misfit: fault})


def _parsed(cell: str, when: str) -> str:
    """A cell of text as JSON, or NULL if it is none. pandas writes a dict as Python prints it."""
    pythons = f"replace({cell}, chr(39), chr(34))"
    for word, json in (("None", "null"), ("True", "true"), ("False", "false")):
        pythons = rf"""regexp_replace({pythons}, '": {word}([,}}])', '": {json}\1', 'g')"""
    return f"if({when}, coalesce(try_cast({cell} as json), try_cast({pythons} as json)), null)"


def _selecting(source: Source, expression: str, name: str) -> Source:
    """Computes it once a row. A source that waits for its next try has no relation yet."""
    relation = source.relation and f"(select *, {expression} as {name} from {source.relation})"
    return replace(source, relation=relation)
