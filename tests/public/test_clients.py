"""Clients that have never heard of emosql, old DuckDB releases among them."""

import json
import os
import shutil
import subprocess
import sys
from itertools import product
from pathlib import Path

import pandas as pd
import pytest
from support import METHODS, ROOT, SAMPLE, SAMPLE_EMOTIONS, VIEWS, assert_close, cli_rows, need

import emosql

VERSIONS = ["1.4.5", "1.5.6", "2"]
TEXTS = ["Volunteers rescue puppy", "Council hid flood warning", "Goat steals pizza"]


def python_with(version, *arguments, **options):
    environment = dict(os.environ)
    if version != "2":
        folder = ROOT / ".venv" / "clients" / version
        need(folder.is_dir(), f"DuckDB {version}, which make test installs,")
        environment["PYTHONPATH"] = str(folder)
    done = subprocess.run(
        [sys.executable, *arguments], env=environment, capture_output=True, text=True, **options
    )
    assert not done.returncode, done.stderr
    return json.loads(done.stdout)


def client(version, path, *statements):
    """Each call is a new process."""
    script = ROOT / "tests" / "client.py"
    running, results = python_with(version, script, str(path), input=json.dumps(statements))
    assert running.startswith(version)
    return results


@pytest.mark.parametrize("options", [{}, {"tokenizer": "ngrams", "pairs": True}])
def test_views_and_macros_of_the_file_and_of_a_snapshot(sample, options):
    Path("mine.txt").write_text("fraud\t-1\nswindle\t-1\n")
    sample.build(lexicon="mine.txt", audience="page", **options)
    sample.predict(SAMPLE, save="today")
    sample.evaluate(method="rtf", save="today")
    sample.publish("bi.duckdb")
    sizes = [len(sample.query(f"from {view}")) for view in VIEWS]
    [expected] = cli_rows("predict", "-", input=TEXTS[0])
    for version, path in product(VERSIONS, (sample.path, "bi.duckdb")):
        *views, predicted, table, comments = client(
            version,
            path,
            *(f"from {view}" for view in VIEWS),
            f"select probability from predict('{TEXTS[0]}')",
            "select count(dominant) from predict_table('documents')",
            "select count(comment) from duckdb_columns() where table_name = 'dictionary'",
        )
        assert [len(view) for view in views] == sizes
        assert all(sizes)
        assert_close(predicted, [[expected[emotion]] for emotion in SAMPLE_EMOTIONS])
        assert (table, comments) == ([[264]], [[4]])


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize(
    ("values", "call"),
    [
        (TEXTS, "predict({})"),
        (TEXTS, "predict_words(string_split({}, ' '))"),
        (TEXTS, "explain_prediction({})"),
        (SAMPLE_EMOTIONS, "top_words({}, 2)"),
        (METHODS, f"predict('{TEXTS[1]}', method := {{}})"),
    ],
)
def test_lateral_calls_whatever_the_callers_column_is_called(sample, version, values, call):
    names = ["text", "word", "method", "doc", "n", "input_text", "audience"]
    results = client(
        version,
        sample.path,
        *(f"select '{value}', * from {call.format(repr(value))}" for value in values),
        *(
            f"select caller.{name}, answer.* from (select unnest({values}) as {name}) as caller, "
            f"lateral {call.format(name)} as answer"
            for name in names
        ),
    )
    alone = rounded_rows(row for result in results[: len(values)] for row in result)
    for name, lateral in zip(names, results[len(values) :], strict=True):
        assert not isinstance(lateral, str), lateral
        assert rounded_rows(lateral) == alone, name


def test_audiences_ranges_and_words_known_only_from_a_lexicon(db):
    posts = pd.read_csv(SAMPLE).assign(page=["north", "south"] * 132)
    db.load(posts[:90], id="id", emotions=SAMPLE_EMOTIONS, audience="page", lexicon="english")
    assert db.explain("Hurricane").contribution.notna().all()
    db.load(posts)
    asked = pd.DataFrame(
        {"id": list("abc"), "text": [*TEXTS[:2], "Hurricane"], "page": ["north", "south", "new"]}
    )
    db.connection.from_df(asked).create("asked")
    db.close()
    expected = db.predict(asked, ranges=True)
    for version in VERSIONS:
        table, scalar, ranges, parts, words = client(
            version,
            db.path,
            f"select {', '.join(SAMPLE_EMOTIONS)} from predict_table('asked')",
            "select reactions(text, readers := page).sad from asked order by id",
            "select probability, low, high from asked, predict_range(text, readers := page) "
            "where emotion = 'sad' order by id",
            f"select sum(contribution) from explain_prediction('{TEXTS[0]}', readers := 'north') where emotion = 'sad'",
            "select tokenize('Trump''s <b>big</b> win'), tokenize('?')",
        )
        assert_close(table, expected[SAMPLE_EMOTIONS])
        assert_close(scalar, expected[["sad"]])
        assert_close(ranges, expected[["sad", "sad_low", "sad_high"]])
        assert_close(parts, expected[["sad"]][:1])
        assert words == [[["trump", "big", "win"], []]]


def rounded_rows(rows):
    return sorted(
        [round(cell, 9) if isinstance(cell, float) else cell for cell in row] for row in rows
    )


@pytest.mark.parametrize("version", VERSIONS)
def test_unknown_methods_and_emotions_are_errors(sample, version):
    calls = [
        "predict('fraud'",
        "predict('zzz'",
        "predict(''",
        "predict_words([]",
        "explain_prediction('zzz'",
    ]
    calls += ["predict_table('documents'", "predict_table('predictions'", "top_words('sad', 3"]
    *methods, emotion = client(
        version,
        sample.path,
        *(f"from {call}, method := 'magic')" for call in calls),
        "from top_words('bored', 3)",
    )
    for call, error in zip(calls, methods, strict=True):
        assert 'no method "magic"' in error, call
    assert 'no emotion "bored"' in emotion


def test_an_attached_macro_never_answers_from_the_other_file(sample):
    shutil.copy(sample.path, "other.duckdb")
    emosql.connect("other.duckdb").remove(where="text ilike '%bribes%'")
    attach = "attach 'emosql.duckdb' as a (read_only); attach 'other.duckdb' as b (read_only)"
    calls = (
        "predict('fraud')",
        "predict_words(['fraud'])",
        "explain_prediction('fraud')",
        "top_words('angry', 3)",
        "predict_table('a.documents')",
    )
    for version, call in product(VERSIONS, calls):
        ask = f"from b.{call} order by all"
        _, own, other, *elsewhere = client(
            version, ":memory:", attach, f"use b; {ask}", f"use a; from {call} order by all", ask,
            f"use memory; {ask}", f"set search_path = 'a,b'; {ask}",
        )  # fmt: skip
        assert rounded_rows(own) != rounded_rows(other)
        for answer in elsewhere:
            if isinstance(answer, str):
                assert "USE the database of this macro" in answer
            else:
                assert rounded_rows(answer) == rounded_rows(own)


def test_a_load_killed_between_its_commit_and_its_checkpoint(sample):
    killed = "import emosql, os; db = emosql.connect(); db.connection; db.remove('made-up-1'); os._exit(0)"
    subprocess.run([sys.executable, "-c", killed], check=True)
    assert sample.path.with_suffix(".duckdb.wal").stat().st_size
    asked = ["select count(*) from documents", "select count(probability) from predict('fraud')"]
    for version in VERSIONS:
        assert client(version, sample.path, *asked) == [[[263]], [[5]]]


def test_a_bi_connection_through_sqlalchemy(sample):
    sample.publish("bi.duckdb")
    script = """
import json, sqlalchemy as sa
engine = sa.create_engine("duckdb:///bi.duckdb", connect_args={"read_only": True})
with engine.connect() as connection:
    views = sa.inspect(connection).get_view_names(schema="main")
    read = {view: len(connection.execute(sa.select("*").select_from(sa.table(view))).all()) for view in views}
    read["predict"] = len(connection.execute(sa.text("from predict(:text)"), {"text": "fraud"}).all())
print(json.dumps(read))
"""
    read = python_with("1.4.5", "-c", script)
    assert set(read) >= set(VIEWS)
    assert (read["documents"], read["predict"]) == (264, 5)
