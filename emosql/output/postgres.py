"""Writes a psql script: the model as a table, the dictionary views, and a scoring function."""

import shutil
from pathlib import Path

from emosql.engine.dialects import translated
from emosql.engine.duck import DuckScope
from emosql.engine.statements import literal
from emosql.errors import EmosqlError
from emosql.model import scoring
from emosql.model.methods import METHODS
from emosql.output.writing import copy_rows
from emosql.store.database import Store
from emosql.store.files import replacing
from emosql.text import tokenizing

# Arrays, not a column per emotion: the table's shape never changes, so it never has to be
# dropped, and the grants and views that depend on it survive the next run.
SCALARS = "word, is_pair, doc_freq, idf, kept_by_max, kept_by_ave, kept_by_min"
ARRAYS = ("rtf", "amplified", "refined")

OPENING = f"""\
-- The emosql dictionary and predict_words, for the first schema of the search path.
-- Run it with: psql -f FILE. Running it again replaces them, in one transaction.
\\set ON_ERROR_STOP on
set client_encoding = 'UTF8';
set standard_conforming_strings = on;
set client_min_messages = warning;
begin;
create table if not exists emosql_model (
    word text not null, is_pair boolean, doc_freq bigint, idf float8,
    kept_by_max boolean, kept_by_ave boolean, kept_by_min boolean,
    rtf float8[], amplified float8[], refined float8[]
);
-- A B-tree would refuse a word of more than 2,700 bytes.
create index if not exists emosql_model_word on emosql_model using hash (word);
-- Unlike truncate, this lets readers see the old dictionary until the commit.
delete from emosql_model;
copy emosql_model ({SCALARS}, {", ".join(ARRAYS)}) from stdin (format csv);
"""


def write_script(store: Store, target: Path) -> None:
    if store.settings.audience:
        raise EmosqlError(
            "The PostgreSQL script has no audiences, and this database has. For the common model, "
            "export from a copy on which you have run: emosql build --audience ''"
        )
    with replacing(target) as draft:
        rows = draft.with_name(f"{draft.name}.csv")
        copy_rows(store.engine, _model_rows(store), rows, "format csv, header false")
        with draft.open("wb") as script, rows.open("rb") as data:
            script.write(OPENING.encode())
            shutil.copyfileobj(data, script)
            script.write("\n".join(["\\.", *_definitions(store), "commit;\n"]).encode())


def _columns(name: str, emotions: int) -> list[str]:
    return [f"{name}_{number}" for number in range(1, emotions + 1)]


def _model_rows(store: Store) -> str:
    emotions = len(store.settings.emotions)
    arrays = (
        f"'{{' || nullif(concat_ws(',', {', '.join(_columns(name, emotions))}), '') || '}}'"
        for name in ARRAYS
    )
    return f"select {SCALARS}, {', '.join(arrays)} from {store.scope.relation('model')}"


def _in_postgres(store: Store) -> DuckScope:
    emotions = len(store.settings.emotions)
    unpacked = ", ".join(
        f"{name}[{number}] as {column}"
        for name in ARRAYS
        for number, column in enumerate(_columns(name, emotions), 1)
    )
    model = f"(select 0 as word_id, {SCALARS}, {unpacked} from emosql_model)"
    intercepts = ", ".join(
        f"cast({literal(store.scope.value(column, 'summary'))} as double) as {column}"
        for column in _columns("intercept", emotions)
    )
    return store.scope.bind(model=model, summary=f"(select {intercepts})")


def _definitions(store: Store) -> list[str]:
    scope = _in_postgres(store)
    dictionaries = [
        f"create or replace view {method.view} as "
        f"{translated(scoring.with_method(scope, method).select(method.view_file), 'postgres')};"
        for method in METHODS.values()
    ]
    scope = scope.bind(split="(select 1 as piece_id, input_words as parts)")
    scope = tokenizing.with_given_words(scope, store.settings.tokenizer)
    scope = tokenizing.counted_by_spelling(scope)
    # A query for each: through a union of all their weights, PostgreSQL would not use the index.
    branches = "\n".join(
        f"    when {literal(name)} then return query "
        f"{translated(scoring.with_method(scope, method).select('predict'), 'postgres')};"
        for name, method in METHODS.items()
    )
    body = f"""
#variable_conflict use_column
begin
    case method
{branches}
    else raise exception 'There is no method "%". Choose from {", ".join(METHODS)}.', method;
    end case;
end
"""
    function = (
        "create or replace function predict_words(input_words text[], "
        f"method text default {literal(store.settings.default_method)})\n"
        "returns table (emotion text, probability float8)\n"
        "language plpgsql stable set search_path from current\n"
        # The planner cannot tell how few the words are, and would read the whole dictionary.
        "set enable_seqscan = off set jit = off set plan_cache_mode = force_generic_plan\n"
        f"as {literal(body)};"
    )
    return [*dictionaries, function, "analyze emosql_model;"]
