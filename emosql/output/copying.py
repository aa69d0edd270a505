"""Copies everything in the open database, the analysts' own tables included, to an attached one."""

import duckdb

from emosql.engine.duck import DuckDB, first_line
from emosql.engine.statements import identifier, items, literal
from emosql.errors import EmosqlError, quoted

# A foreign key's columns, and those that they refer to.
Key = tuple[list[str], list[str]]


def copy_database(engine: DuckDB, target: str) -> None:
    [(database,)] = engine.rows("select current_database()")
    own = f"database_name = {literal(database)}"
    keys_to_self = engine.rows(
        "select table_oid, constraint_column_names, referenced_column_names "
        f"from duckdb_constraints() where {own} and referenced_table = table_name"
    )
    copy = f"copy from database {identifier(database)} to {target}"
    if not keys_to_self:
        engine.run(copy)
        return
    # DuckDB checks such a key against the rows of earlier statements only, so its own copy fails.
    engine.run(f"{copy} (schema)")
    for oid, schema, table in engine.rows(
        f"select table_oid, schema_name, table_name from duckdb_tables() where {own} order by 1"
    ):
        name = f"{identifier(schema)}.{identifier(table)}"
        keys = [(child, parent) for of, child, parent in keys_to_self if of == oid]
        stored = engine.rows(
            "select column_name from duckdb_columns() "
            f"where {own} and table_oid = {oid} and not is_generated"
        )
        columns = items(identifier(column) for (column,) in stored)
        try:
            _copy_table(engine, f"{identifier(database)}.{name}", f"{target}.{name}", columns, keys)
        except duckdb.ConstraintException as error:
            raise EmosqlError(
                f"Could not copy the table {quoted(table)}: {first_line(error)}. Create it without "
                "its foreign key, or publish with --parquet."
            ) from error


def _copy_table(engine: DuckDB, source: str, target: str, columns: str, keys: list[Key]) -> None:
    """Parents first, a generation a statement. The last takes any that are left, or fails."""
    insert = f"insert into {target} ({columns}) select {columns} from {source} as child"
    if not keys:
        engine.run(insert)
        return
    has_parents = " and ".join(_has_parent(target, key) for key in keys)
    missing = f"except all select {columns} from {target}"
    while engine.rows(f"{insert} where {has_parents} {missing}")[0][0]:
        pass
    engine.run(f"{insert} {missing}")


def _has_parent(table: str, key: Key) -> str:
    own, referred = ([identifier(name) for name in names] for names in key)
    same = " and ".join(f"child.{a} = parent.{b}" for a, b in zip(own, referred, strict=True))
    has_none = " or ".join(f"child.{name} is null" for name in own)
    return f"({has_none} or exists (from {table} as parent where {same}))"
