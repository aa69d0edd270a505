"""Carries rendered statements from DuckDB's SQL to another engine's."""

import sqlglot


def translated(select: str, dialect: str) -> str:
    """sqlglot passes on what the target lacks, so only what the engine tests run is known to work."""
    return sqlglot.transpile(select, read="duckdb", write=dialect)[0]
