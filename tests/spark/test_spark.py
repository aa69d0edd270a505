import os
import socket
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from support import (
    AWKWARD,
    EMOTIONS,
    METHODS,
    SAMPLE,
    assert_close,
    assert_same_dictionaries,
    cli,
    corpus,
    emotions_of,
    random_documents,
)

import emosql
from emosql import EmosqlError
from emosql.spark.engine import running

pytestmark = pytest.mark.engines


@pytest.fixture(scope="module")
def spark():
    with running("local-cluster[2,1,2048]") as engine:
        yield engine.session


def assert_same_predictions(on_spark, on_duckdb, spark, file, folder, **options):
    on_spark.predict(file, output=folder, spark=spark, **options)
    tolerance = 1e-6 if options.get("method", "refined") == "refined" else 1e-9
    pd.testing.assert_frame_equal(
        pd.read_parquet(folder),
        on_duckdb.predict(file, **options),
        atol=tolerance,
        rtol=0,
        check_dtype=False,
    )


@pytest.mark.parametrize("name", ["facebook", "weibo", "naver"])
def test_the_same_dictionaries_and_predictions(trained, db, spark, name):
    db.load(corpus(name, "train"), id="id", emotions=emotions_of(name), spark=spark)
    assert spark.sparkContext._jsc.sc().getExecutorMemoryStatus().size() == 3  # and the driver
    assert_same_dictionaries(db, trained(name))
    for method in METHODS:
        assert_same_predictions(
            db, trained(name), spark, corpus(name, "test"), method, method=method
        )


@pytest.mark.parametrize("id", ["id", None])
def test_untidy_input_and_every_setting(db, spark, id):
    frame = random_documents(0, 90).assign(page="cnn")
    frame.loc[:3, EMOTIONS] = 0
    frame.loc[4, "text"] = None
    frame = frame.astype({"angry": str}).replace({"angry": {"4": "1,004"}})
    Path("in [1]").mkdir()
    frame.to_parquet("in [1]/b 1.parquet")
    pd.concat([frame[:20].assign(sad=50), frame[20:30], frame[20:25]]).to_parquet(
        "in [1]/a.parquet"
    )
    files = ["in [1]/b 1.parquet", "in [1]/a.parquet"]
    emotions = [f"{name}={column}" for name, column in zip(AWKWARD[1:], EMOTIONS, strict=False)]
    options = {
        "emotions": emotions,
        "id": id,
        "amplify": 2,
        "min_votes": 8,
        "pairs": True,
        "stem": "english",
        "force": not id,  # the two files have the same texts
    }
    local = emosql.connect("local.duckdb")
    account, expected = db.load(files, spark=spark, **options), local.load(files, **options)
    assert vars(account) == vars(expected) | {"returning_texts": 0}
    assert_same_dictionaries(db, local)
    assert_same_predictions(
        db, local, spark, files, "out", method="tfidf", idf="batch", id="", keep="page"
    )


def test_english_ranges_and_telling_words(db, spark):
    options = {"id": "id", "emotions": emotions_of("semeval"), "lexicon": "english"}
    local = emosql.connect("local.duckdb")
    local.load(corpus("semeval", "train"), **options)
    db.load(corpus("semeval", "train"), spark=spark, **options)
    assert db.info().lexicon_gain[0] > 0
    assert_same_dictionaries(db, local)
    pd.testing.assert_frame_equal(db.words(), local.words(), atol=1e-6)
    assert_same_predictions(db, local, spark, corpus("semeval", "test"), "out", ranges=True)


def test_what_spark_does_not_do_is_refused(db, spark):
    frame = random_documents(0, 20).assign(page="cnn")
    frame.to_parquet("in.parquet")
    frame.assign(id="same").to_parquet("same.parquet")
    frame.to_parquet("_2021.parquet")
    for file, options, message in [
        ("in.parquet", {"audience": "page"}, "--audience does not run on Spark"),
        ("same.parquet", {"id": "id"}, "is on more than one text"),
        (["in.parquet", "same.parquet"], {}, "has texts that an earlier file has too"),
        ("_2021.parquet", {}, "Rename it"),
    ]:
        with pytest.raises(EmosqlError, match=message):
            db.load(file, emotions=EMOTIONS, spark=spark, **options)
    db.load("in.parquet", emotions=EMOTIONS, audience="page")
    with pytest.raises(EmosqlError, match="do not run on Spark"):
        db.predict("in.parquet", output="out", spark=spark)


def test_a_spark_file_is_ordinary_but_holds_no_documents(db, spark):
    pd.DataFrame(
        {"text": ["fraud", "fraud case", "puppy"], "mood": ["angry", "angry", "happy"]}
    ).to_parquet("in.parquet")
    db.load("in.parquet", label="mood", spark=spark)
    db.build(method="rtf")
    assert_close(db.query("from predict('fraud')").probability, [1, 0])
    assert db.explain("puppy").probability.max() == 1
    assert list(db.words().word) == ["fraud"]
    assert db.evaluate("in.parquet").accuracy[0] == 1
    db.predict(SAMPLE, save="today")
    db.publish("bi.duckdb")
    for verb in (
        db.evaluate,
        db.sweep,
        lambda: db.remove("x"),
        lambda: db.build(pairs=True),
        lambda: db.load("in.parquet"),
        lambda: db.report("r.html"),
    ):
        with pytest.raises(EmosqlError, match="holds no documents"):
            verb()


def test_a_bad_vote_on_an_executor_names_its_place(db, spark):
    frame = random_documents(0, 900)
    frame.loc[799, "sad"] = -1
    frame.to_parquet("in.parquet")
    with pytest.raises(EmosqlError, match=r'in\.parquet, row 800: "-1" in column "sad"'):
        db.load("in.parquet", emotions=EMOTIONS, spark=spark)
    assert not db.path.exists()


def test_what_reaches_the_driver_does_not_grow_with_the_documents(spark, monkeypatch):
    fetched = []
    frame_type = type(spark.range(1))
    for name in ("collect", "toArrow"):
        original = getattr(frame_type, name)
        monkeypatch.setattr(
            frame_type, name, lambda self, f=original: fetched.append(len(r := f(self))) or r
        )
    totals = []
    for count in (4000, 40000):
        random_documents(0, count).to_parquet(f"{count}.parquet")
        emosql.connect(f"{count}.duckdb").load(f"{count}.parquet", emotions=EMOTIONS, spark=spark)
        totals.append(sum(fetched))
        fetched.clear()
    assert 0 < totals[1] <= totals[0] < 1000


def test_the_cli_and_what_it_says_is_missing():
    random_documents(0, 20).to_parquet("in.parquet")
    load = ["load", "in.parquet", "--emotions", ",".join(EMOTIONS), "--spark"]
    no_java = os.environ | {"JAVA_HOME": os.getcwd()}  # noqa: PTH109
    assert "needs Java 17" in cli(*load, "local", env=no_java, fails=True).stderr
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))  # ours, and not listening
        master = f"spark://127.0.0.1:{unused.getsockname()[1]}"
        assert f"No Spark master answers at {master}" in cli(*load, master, fails=True).stderr
    assert "Check the master" in cli(*load, "nonsense", fails=True).stderr
    hidden = "import sys; sys.modules['pyspark'] = None; from emosql.cli import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", hidden, *load, "local"], capture_output=True, text=True
    )
    assert "needs PySpark" in done.stderr
    assert not Path("emosql.duckdb").exists()
    assert "20 added" in cli(*load, "local[2]").stdout
