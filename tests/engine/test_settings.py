"""All of a program's connections to one file share DuckDB's global settings."""

from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest

import emosql
from emosql.engine.duck import DuckDB

# Enough for several row groups, which is when the order can be lost.
ROWS = 400_000
TEXTS = f"select if(range % 2, 'fraud', 'rescue') as text, range as n from range({ROWS})"
SETTINGS = (
    "select current_setting('preserve_insertion_order'), current_setting('disabled_optimizers')"
)


def assert_in_order(database):
    scored = database.predict("texts.parquet", keep="n")
    assert scored.n.tolist() == list(range(ROWS))
    assert scored.id.astype(int).tolist() == list(range(1, ROWS + 1))


@pytest.fixture
def texts():
    duckdb.connect().execute(f"copy ({TEXTS}) to 'texts.parquet' (row_group_size 10000)")


def test_the_users_settings_change_no_result_and_survive(sample, texts):
    sample.connection.execute(
        "set preserve_insertion_order = false; set disabled_optimizers = 'top_n'; set threads = 4"
    )
    assert_in_order(sample)
    assert sample.connection.execute(SETTINGS).fetchall() == [(False, "top_n")]


def test_threads_do_not_scramble_each_other(sample, texts):
    with ThreadPoolExecutor() as pool:
        list(pool.map(assert_in_order, [emosql.connect(sample.path) for _ in range(2)]))


def test_blocks_that_overlap_on_two_connections():
    one, other = (DuckDB(duckdb.connect("shared.duckdb")) for _ in range(2))
    one.run("set disabled_optimizers = 'top_n'")
    first = one.configured(disabled_optimizers="join_order", preserve_insertion_order=False)
    first.__enter__()
    with other.configured(disabled_optimizers="join_order"):
        assert other.rows(SETTINGS) == [(True, "join_order")]
        first.__exit__(None, None, None)
        assert other.rows(SETTINGS) == [(True, "join_order")]
    assert one.rows(SETTINGS) == other.rows(SETTINGS) == [(True, "top_n")]


def test_a_failed_transaction_leaves_no_setting_behind():
    engine = DuckDB(duckdb.connect())
    with engine.configured(preserve_insertion_order=True):
        engine.run("begin")
        with (
            pytest.raises(duckdb.ConversionException),
            engine.configured(preserve_insertion_order=False, disabled_optimizers="top_n"),
        ):
            engine.run("select 'x'::int")
        engine.run("rollback")
    assert engine.rows(SETTINGS) == [(True, "")]
