import subprocess
import sys
from contextlib import closing
from pathlib import Path

import duckdb
import pandas as pd
import pytest
from support import SAMPLE, SAMPLE_EMOTIONS, VIEWS, cli, rows

import emosql
from emosql import EmosqlError
from emosql.store.connecting import Resources
from emosql.store.database import open_store
from emosql.update.absolute_paths import forget_absolute_paths

NAMES = (
    "select source_file from documents union select source_file from predictions "
    "union select tested_on from evaluations order by 1"
)
READER = """
import duckdb, sys
connection = duckdb.connect("bi.duckdb", read_only=sys.argv[1] == "True")
for _ in sys.stdin:
    print(connection.execute("select count(*) from documents").fetchall()[0][0], flush=True)
"""


def next_day(database, name="next"):
    names = [f"{name}{number}" for number in range(6)]
    database.load(pd.read_csv(SAMPLE).head(6).assign(id=names, text=names))


@pytest.mark.parametrize("read_only", [True, False])
def test_a_reader_of_the_snapshot_blocks_nothing(sample, read_only):
    sample.publish("bi.duckdb")
    command = [sys.executable, "-c", READER, str(read_only)]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as reader:

        def sees():
            print(file=reader.stdin, flush=True)
            return int(reader.stdout.readline())

        assert sees() == 264
        next_day(sample)
        cli("publish", "bi.duckdb")
        assert sees() == 264
        assert emosql.connect("bi.duckdb").info().documents[0] == 270
    assert sorted(path.name for path in Path().iterdir()) == ["bi.duckdb", "emosql.duckdb"]


def test_a_reader_never_sees_half_a_snapshot(sample):
    sample.publish("bi.duckdb")
    next_day(sample)
    seen = set()
    with subprocess.Popen([sys.executable, "-m", "emosql", "publish", "bi.duckdb"]) as publishing:
        running = True
        while running:
            running = publishing.poll() is None
            with duckdb.connect("bi.duckdb", read_only=True) as reader:
                both = "select count(*), (select count(distinct id) from tokens) from documents"
                seen |= set(reader.execute(both).fetchall())
    assert seen == {(264, 264), (270, 270)}


def test_the_snapshot_has_the_analysts_own_and_takes_no_writes(sample):
    sample.connection.execute(
        "create schema team; create table team.notes as select 1 as n; "
        "create view angry_words as from top_words('angry', 1); create macro twice(x) as 2 * x"
    )
    sample.publish("bi.duckdb")
    snapshot = emosql.connect("bi.duckdb")
    assert rows(snapshot, "select twice(n), word from team.notes, angry_words") == [(2, "fraud")]
    with pytest.raises(EmosqlError, match="is a published snapshot"):
        snapshot.load(SAMPLE)


def test_a_parquet_reader_sees_the_next_day_without_reconnecting(sample):
    sample.publish(parquet="bi")
    assert {path.stem for path in Path("bi").iterdir()} == set(VIEWS)
    reader = duckdb.connect()
    reader.execute("create view documents as from 'bi/documents.parquet'")
    assert reader.execute("select count(*) from documents").fetchall() == [(264,)]
    next_day(sample)
    sample.publish(parquet="bi")
    assert reader.execute("select count(*) from documents").fetchall() == [(270,)]


def test_it_never_overwrites_what_it_did_not_publish(sample, sample_file):
    Path("notes.txt").write_text("mine")
    Path("work.duckdb").write_bytes(sample_file.read_bytes())
    pd.DataFrame({"mine": [1]}).to_parquet("tokens.parquet")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    for target in ({"file": "notes.txt"}, {"file": "work.duckdb"}, {"parquet": "."}):
        with pytest.raises(EmosqlError, match="did not publish it"):
            sample.publish(**target)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_tables_with_foreign_keys_to_themselves(sample):
    sample.connection.execute(
        "create table topics (id int primary key, parent int references topics (id), "
        "twice int as (2 * id)); create table alerts (topic int references topics (id)); "
        "insert into topics values (3, null); insert into topics values (2, 3); "
        "insert into topics values (1, 2); insert into alerts values (1), (1)"
    )
    sample.close()
    sample.publish("bi.duckdb")
    snapshot = emosql.connect("bi.duckdb")
    assert rows(snapshot, "from topics order by id") == [(1, 2, 2), (2, 3, 4), (3, None, 6)]
    assert rows(snapshot, "select count(*), (select count(*) from documents) from alerts") == [
        (2, 264)
    ]


def published_bytes(database):
    database.publish("bi.duckdb", parquet="bi")
    tables = (pd.read_parquet(path).to_csv().encode() for path in Path("bi").iterdir())
    return Path("bi.duckdb").read_bytes() + b"".join(tables)


def test_nothing_published_has_an_absolute_path(db, tmp_path, tmp_path_factory):
    outside = tmp_path_factory.mktemp("secret") / "far.csv"
    inside = tmp_path / "data" / "near.csv"
    inside.parent.mkdir()
    frame = pd.read_csv(SAMPLE)
    frame[:200].to_csv(inside, index=False)
    frame[200:].to_csv(outside, index=False)
    db.load(inside, id="id", emotions=SAMPLE_EMOTIONS)
    db.predict(outside, save="x")
    db.evaluate(outside, save="x")
    assert rows(db, NAMES) == [("data/near.csv",), ("far.csv",)]
    assert str(tmp_path.parent).encode() not in published_bytes(db)


def test_absolute_paths_that_were_stored_are_forgotten(sample, tmp_path, tmp_path_factory):
    source = tmp_path_factory.mktemp("secret") / "far.csv"
    source.write_text("precious")
    with closing(open_store(sample.path, Resources(), writable=True)) as store:
        store.engine.run("update _emosql.documents set source_file = ?", [str(source)])
        tested_on = rf"{tmp_path}/data/a.csv, C:\Users\me\b.csv"
        store.engine.run("insert into _emosql.evaluations (tested_on) values (?)", [tested_on])
        with store.transaction():
            forget_absolute_paths(store)
    assert rows(sample, NAMES) == [("data/a.csv, b.csv",), ("far.csv",)]
    assert str(tmp_path.parent).encode() not in published_bytes(sample)
    with pytest.raises(EmosqlError, match="would replace an input"):
        sample.export(source)
