"""A SQL client with no emosql code: runs the statements on stdin, and prints each one's rows or error."""

import json
import sys

import duckdb


def outcome(connection, statement):
    try:
        return connection.execute(statement).fetchall()
    except duckdb.Error as error:
        return str(error)


with duckdb.connect(sys.argv[1], read_only=sys.argv[1] != ":memory:") as connection:
    results = [outcome(connection, statement) for statement in json.load(sys.stdin)]
json.dump([duckdb.__version__, results], sys.stdout, default=str)
