"""A database of each released format keeps opening, whole. Never write these files again."""

import gzip
import os
import signal
import subprocess
import time
from pathlib import Path

import duckdb
import pandas as pd
import pytest
from support import (
    COMMAND,
    EMOTIONS,
    ROOT,
    assert_close,
    assert_same_dictionaries,
    cli,
    documents,
    rows,
)

import emosql
from emosql import EmosqlError
from emosql.store.database import FORMAT_VERSION
from emosql.text import tokenizing
from emosql.update import migrations

KEPT = (
    "select (select count(*) from predictions), (select count(*) from evaluations), note from notes"
)
STORED = (
    "select id, text, published_at, page, * exclude (id, text, published_at, page) from "
    "(pivot (select id, emotion, votes from ratings) on emotion using max(votes)) join documents using (id)"
)


def unpacked(db, name):
    content = gzip.decompress((ROOT / "tests" / "formats" / f"{name}.duckdb.gz").read_bytes())
    db.path.write_bytes(content)
    return content


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_released_format_reads_scores_and_takes_a_load(db, version):
    unpacked(db, version)
    scandal = documents(("scandal", 0, 0, 0))
    assert_close(db.predict(scandal, method="rtf")[EMOTIONS], [[0.9, 0.1, 0]])
    assert db.load(documents(("tax scandal", 1, 9, 0))).replaced == 1
    assert_close(db.query("from predict('scandal', method := 'rtf')").probability, [0.1, 0.9, 0])
    assert rows(db, "select id, page from documents order by id") == [("d0", "cnn"), ("d1", "cnn")]
    assert rows(db, KEPT) == [(2, 7, "mine")]


@pytest.mark.parametrize(
    ("name", "options", "word"),
    [
        ("english", {}, "mayor"),
        ("stemmed_pairs", {"stem": "english", "pairs": True}, "puppi"),
        ("kiwi", {}, "불합격"),
    ],
)
def test_reading_leaves_the_bytes_and_a_write_upgrades(db, name, options, word):
    before = unpacked(db, f"1-{name}")
    stored = db.query(STORED).drop(columns="source_file")
    fresh = emosql.connect("fresh.duckdb")
    fresh.load(stored, id="id", emotions=EMOTIONS, **options)
    assert_close(db.predict(stored)[EMOTIONS], fresh.predict(stored)[EMOTIONS])
    assert db.info().loc[0, ["format_version", "rules_version", "built_by"]].tolist() == [
        1,
        1,
        "emosql 0.1.0",
    ]
    with pytest.raises(EmosqlError):
        db.remove("no such id")
    assert (db.path.read_bytes(), sorted(map(str, Path().iterdir()))) == (
        before,
        ["emosql.duckdb", "fresh.duckdb"],
    )

    db.predict(stored[:1], save="later")
    info = db.info().iloc[0]
    assert info.format_version == FORMAT_VERSION
    assert name == "english" or info.fingerprint == fresh.info().fingerprint[0]  # it had no --id
    with db:
        assert_same_dictionaries(db, fresh)
        assert rows(db, KEPT) == [(3, 7, "mine")]
        assert word in set(db.query("from angry_words").word)


@pytest.mark.parametrize("way", ["a write", "a connection", "a copy"])
def test_upgraded_macros_have_no_lambda_that_duckdb_is_giving_up(db, way):
    unpacked(db, "1-english")
    if way == "a write":
        db.build()
    with emosql.connect(db.path, read_only=way != "a connection") as opened:
        opened.connection.execute(
            "call enable_logging(level = 'warning'); set warnings_as_errors = true"
        )
        words = opened.connection.execute("select tokenize('Tax &amp; fraud')").fetchall()
    assert words == [(["tax", "fraud"],)]


def test_a_file_loaded_with_no_id_knows_its_rows_again(db):
    unpacked(db, "1-english")
    db.query(STORED).drop(columns=["id", "source_file"]).rename(columns={"input_id": "id"}).to_csv(
        "again.csv", index=False
    )
    assert db.load("again.csv").unchanged == 6


@pytest.mark.parametrize("name", ["snapshot", "spark"])
def test_snapshots_and_files_with_no_documents_answer(db, name):
    before = unpacked(db, f"1-{name}")
    texts = pd.DataFrame({"text": ["tax scandal", "flood kills"]})
    assert list(db.predict(texts).dominant) == ["angry", "sad"]
    assert rows(db, "select reactions('scandal').angry > 0.5") == [(True,)]
    db.publish("bi.duckdb")
    assert db.path.read_bytes() == before
    assert emosql.connect("bi.duckdb").info().format_version[0] == FORMAT_VERSION
    if name == "spark":
        db.build(method="rtf")
        assert db.info().format_version[0] == FORMAT_VERSION


def test_what_the_user_called_by_a_new_name_stays_theirs(db, caplog):
    unpacked(db, "1-english")
    with duckdb.connect(str(db.path)) as connection:
        connection.execute(
            "create table emotions as select 1 as n; create view lexicons as select 2 as n"
        )
        connection.execute("create macro tokenize(x) as 3")
    db.build()
    assert rows(db, "select emotions.n, lexicons.n, tokenize('') from emotions, lexicons") == [
        (1, 2, 3)
    ]
    assert 'Your own "emotions", "lexicons", "tokenize()"' in caplog.text
    db.connection.execute("drop table emotions")
    db.build()
    assert len(db.query("from emotions")) == 3


def test_new_word_rules_alone_tokenize_anew(sample, monkeypatch):
    sample.connection.execute("update _emosql.vocabulary set word = 'old' where word = 'fraud'")
    for module in (tokenizing, migrations):
        monkeypatch.setattr(
            module, "RULES_VERSION", tokenizing.RULES_VERSION + (module is tokenizing)
        )
    sample.remove("made-up-1")
    assert sample.words("fraud").doc_freq[0] > 0
    monkeypatch.undo()
    sample.close()
    with pytest.raises(EmosqlError, match="newer word rules"):
        sample.info()


@pytest.mark.slow
def test_a_kill_during_an_upgrade_leaves_the_old_file_or_the_new(db):
    def state():
        with duckdb.connect(str(db.path), read_only=True) as connection:
            words = (
                "(select count(*) from dictionary), (select count(probability) from predict('tax'))"
            )
            return connection.execute(
                f"select format_version, {words} from _emosql.settings"
            ).fetchall()

    unpacked(db, "1-english")
    old, started = state(), time.monotonic()
    cli("build")
    duration, new = time.monotonic() - started, state()
    assert old != new
    for moment in range(4, 12):
        Path("emosql.duckdb.wal").unlink(missing_ok=True)
        unpacked(db, "1-english")
        with subprocess.Popen([*COMMAND, "build"], stdout=subprocess.DEVNULL) as build:
            time.sleep(duration * moment / 11)
            os.kill(build.pid, signal.SIGKILL)
        assert state() in (old, new)
