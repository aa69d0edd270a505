import duckdb
import pytest
from support import SAMPLE, cli, rows

import emosql
from emosql import EmosqlError


def test_the_file_is_free_between_verbs(sample):
    sample.explain("fraud")
    cli("remove", "made-up-1")
    assert sample.info().documents[0] == 263


def test_a_with_block_reads_and_writes(sample):
    with sample:
        assert sample.info().documents[0] == 264
        sample.remove("made-up-1")
        assert sample.info().documents[0] == 263
    cli("remove", "made-up-2")


def test_the_connection_outlives_writes_and_failures(sample):
    connection = sample.connection
    sample.build(stem="english")
    with pytest.raises(EmosqlError):
        sample.remove(where="nonsense")
    sample.predict(SAMPLE, save="today")
    assert connection.execute("select count(probability) from predict('rescues')").fetchall() == [
        (5,)
    ]
    assert rows(sample, "from duckdb_tables() where temporary") == []
    assert rows(sample, "select current_setting('disabled_optimizers')") == [("",)]


def test_read_only(sample):
    with emosql.connect(sample.path, read_only=True, threads=1, memory_limit="500MB") as database:
        assert rows(database, "select current_setting('threads')") == [(1,)]
        with pytest.raises(EmosqlError, match="read_only"):
            database.remove("made-up-1")
        with pytest.raises(duckdb.Error, match="read-only"):
            database.connection.execute("create table t (n int)")


def test_the_default_path_comes_from_the_environment(sample_file, monkeypatch):
    monkeypatch.setenv("EMOSQL_DB", str(sample_file))
    assert emosql.connect().info().documents[0] == 264
    assert "264" in cli("info").stdout


def test_a_write_leaves_the_users_own_transaction_alone(sample):
    sample.connection.execute("begin; create table mine as select 1")
    for verb in (sample.load, sample.predict, lambda _: sample.build()):
        with pytest.raises(EmosqlError, match="Commit it"):
            verb(SAMPLE)
    assert len(sample.evaluate(method="rtf")) == 2
    sample.connection.execute("commit")
    assert rows(sample, "from mine") == [(1,)]
    assert sample.load(SAMPLE).unchanged
