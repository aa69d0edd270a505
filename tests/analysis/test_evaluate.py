from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from support import (
    EMOTIONS,
    METHODS,
    SAMPLE,
    assert_close,
    cli,
    cli_rows,
    corpus,
    documents,
    emotions_of,
    random_documents,
    rows,
)

import emosql
from emosql import EmosqlError

METRICS = ["documents", "unscored", "pearson", "accuracy", "top2"]


def fresh(name, frame):
    database = emosql.connect(f"{name}.duckdb")
    database.load(frame, id="id", emotions=EMOTIONS)
    return database


def test_ties_unscored_and_undefined_documents(db, caplog):
    db.load(documents(("rage", 8, 2, 0), ("both", 5, 5, 0), ("joy", 0, 0, 9)), emotions=EMOTIONS)
    test = documents(
        ("rage", 4, 4, 1),  # tied votes: a hit
        ("both", 1, 5, 0),  # a tied prediction goes to angry: a miss
        ("zzz", 9, 0, 0),  # unscored
        ("joy", 3, 3, 3),  # no correlation
        ("joy", 0, 0, 0),  # nothing to compare with
    )
    rtf = db.evaluate(test, method="rtf").iloc[0]
    assert rtf[["documents", "unscored", "undefined", "accuracy", "top2"]].tolist() == [
        4,
        1,
        1,
        0.5,
        0.75,
    ]
    correlations = np.corrcoef([8, 2, 0], [4, 4, 1])[0, 1] + np.corrcoef([5, 5, 0], [1, 5, 0])[0, 1]
    assert_close(rtf.pearson, correlations / 4)
    assert "Left out 1 test document" in caplog.text
    assert "3 of 4 test documents were also in training" in caplog.text
    confusion = (
        db.evaluate(test, method="rtf", show="confusion").fillna("-").query("method == 'rtf'")
    )
    assert confusion[["actual", "predicted"]].to_numpy().tolist() == [
        ["angry", "angry"], ["angry", "-"], ["sad", "angry"], ["happy", "happy"],
    ]  # fmt: skip


def test_the_hold_out_by_date_equals_a_model_that_never_saw_it():
    frame = random_documents(1, 200).assign(published_at=pd.date_range("2021-01-01", periods=200))
    held_out = fresh("all", frame.sample(frac=1, random_state=0)).evaluate()
    assert list(held_out.method) == [*METHODS, "baseline"]
    assert_close(held_out[METRICS], fresh("early", frame[:160]).evaluate(frame[160:])[METRICS])


def test_cross_validation_equals_models_that_never_saw_their_fold():
    frame = random_documents(2, 60)
    whole = fresh("all", frame)
    fold = frame.id.map(
        dict(
            rows(
                whole,
                "select id, words_hash % 5 from _emosql.documents join _emosql.profiles using (doc)",
            )
        )
    )
    parts = [fresh(f"fold{n}", frame[fold != n]).evaluate(frame[fold == n]) for n in range(5)]
    assert_close(
        whole.evaluate().pearson, sum(part.pearson * part.documents for part in parts) / 60
    )


def test_shuffled_votes_leave_no_gain_over_the_baseline(db, caplog):
    frame, emotions = pd.read_parquet(corpus("semeval", "train")), emotions_of("semeval")

    def gains():
        db.load(frame, id="id", emotions=emotions)
        pearson = db.evaluate().set_index("method").pearson
        return pearson[METHODS] - pearson["baseline"]

    assert gains()["refined"] > 0.15
    frame[emotions] = frame[emotions].sample(frac=1, random_state=0).to_numpy()
    shuffled = gains()
    assert shuffled.max() < 0.02
    assert shuffled["refined"] > -0.02
    assert "not beat the baseline" in caplog.text
    by_method = db.sweep().summary.groupby("method")[["train_pearson", "test_pearson"]].mean()
    gain = by_method.loc["rtf"] - by_method.loc["baseline"]
    assert gain.train_pearson > 0.3
    assert gain.test_pearson < 0.02


def test_slices_and_saving(sample):
    sliced = sample.evaluate(on_training=True, by="Page", method="rtf", save="pages")
    north = sample.evaluate(pd.read_csv(SAMPLE)[::2], method="rtf")
    assert_close(sliced[sliced.Page == "north"][METRICS], north[METRICS])
    by_file = sample.evaluate(
        pd.read_csv(SAMPLE).assign(side=["n", "s"] * 132), by="side", method="rtf"
    )
    assert_close(by_file[METRICS], sliced[METRICS])
    assert rows(sample, "select distinct name, slice from evaluations order by 2") == [
        ("pages", "north"),
        ("pages", "south"),
    ]
    sample.evaluate(method="rtf", save="pages")
    assert rows(sample, "select distinct tested_on from evaluations") == [
        ("the latest fifth by date",)
    ]
    with pytest.raises(EmosqlError, match='no column "nope" for --by'):
        sample.evaluate(by="nope")


def test_too_few_to_hold_out(db):
    db.load(documents(("only", 1, 2, 3)), emotions=EMOTIONS)
    with pytest.raises(EmosqlError, match="too few different texts"):
        db.evaluate()
    with pytest.raises(EmosqlError, match="ten or more"):
        db.sweep()


def test_the_sweep(trained):
    result = trained("semeval").sweep(plot="sweep.svg")
    table = result.summary.set_index(["method", "training_share"])
    assert_close(table.loc["rtf"].documents, range(100, 1000, 100), tolerance=2)
    assert table.loc["rtf"].words.is_monotonic_increasing
    assert list(table.loc["random"].pruned) == list(table.loc["rtf-min"].pruned)
    assert len(result.tests) == 12
    for test in result.tests.itertuples():
        expected = stats.ttest_rel(
            table.loc[test.method][test.metric], table.loc[test.versus][test.metric]
        )
        assert (test.t, test.p) == pytest.approx((expected.statistic, expected.pvalue), rel=1e-9)
    assert "rtf-min" in Path("sweep.svg").read_text()


def test_the_sweep_on_a_test_file_through_the_cli(sample):
    swept = cli_rows("evaluate", SAMPLE, "--sweep")
    assert len(swept) == 9 * 6
    assert swept[-6]["test_pearson"] > swept[0]["test_pearson"]
    assert "go with --sweep" in cli("evaluate", "--plot", "x.png", fails=True).stderr
