from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import reference
from refined_reference import words_hash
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
        ("rage again", 4, 4, 1),  # tied votes: a hit
        ("both again", 1, 5, 0),  # a tied prediction goes to angry: a miss
        ("zzz", 9, 0, 0),  # unscored
        ("joy again", 3, 3, 3),  # no correlation
        ("joy", 0, 0, 0),  # nothing to compare with
        ("RAGE!", 8, 2, 0),  # learned from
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
    assert rtf.seen == 1
    confusion = (
        db.evaluate(test, method="rtf", show="confusion").fillna("-").query("method == 'rtf'")
    )
    assert confusion[["actual", "predicted"]].to_numpy().tolist() == [
        ["angry", "angry"], ["angry", "-"], ["sad", "angry"], ["happy", "happy"],
    ]  # fmt: skip


def test_the_hold_out_by_date_equals_a_model_that_never_saw_it():
    frame = random_documents(1, 200).assign(published_at=pd.date_range("2021-01-01", periods=200))
    frame["text"] += " only" + frame.id
    held_out = fresh("all", frame.sample(frac=1, random_state=0)).evaluate()
    assert list(held_out.method) == [*METHODS, "baseline"]
    assert_close(held_out[METRICS], fresh("early", frame[:160]).evaluate(frame[160:])[METRICS])


def test_cross_validation_equals_models_that_never_saw_their_fold():
    frame = random_documents(2, 60)
    whole = fresh("all", frame)
    fold = frame.text.map(words_hash) % 5
    parts = [fresh(f"fold{n}", frame[fold != n]).evaluate(frame[fold == n]) for n in range(5)]
    assert_close(
        whole.evaluate().pearson, sum(part.pearson * part.documents for part in parts) / 60
    )


@pytest.mark.slow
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


def noise(seed, count):
    frame = random_documents(seed, count)
    frame[EMOTIONS] = np.random.default_rng(seed).integers(0, (30, 20, 20), (count, 3))
    return frame.assign(text=[f"{text} a{n} b{n}" for n, text in enumerate(frame.text)])


@pytest.mark.slow
@pytest.mark.parametrize("dated", [False, True])
def test_copies_of_noise_show_no_gain_in_any_mode(db, caplog, dated):
    once = noise(0, 300)
    frame = pd.concat(
        [once, once.assign(text=once.text + "."), once.assign(text=once.text.str.upper())]
    )
    frame = frame.assign(id=range(900), page=np.tile(["a", "b"], 450))
    if dated:
        frame["published_at"] = pd.Timestamp("2021-01-01") + pd.to_timedelta(
            np.random.default_rng(0).integers(0, 90, 900), "D"
        )
    db.load(frame, id="id", emotions=EMOTIONS)
    fresh_noise = noise(1, 200).assign(text=lambda frame: frame.text + " new")
    results = [db.evaluate(), db.evaluate(by="page"), db.evaluate(pd.concat([once, fresh_noise]))]
    results += [db.evaluate(since="2021-02-01")] if dated else []
    for result in results:
        assert (result.gain.dropna() < 1.5 * result.margin.dropna()).all()
    assert results[2].in_range[0] > 0.65  # a trial that saw copies would give narrow ranges
    assert (results[0].seen[0] > 0, results[2].seen[0]) == (dated, 300)
    assert "refined" in caplog.text.partition("not beat the baseline")[0].rpartition("\n")[2]
    swept = db.sweep().summary.groupby("method").test_pearson.mean()
    assert swept.max() < swept["baseline"] + 0.02
    assert db.evaluate(on_training=True).pearson.max() > 0.5


def test_a_file_that_was_loaded_since_is_refused_and_its_saved_row_stays(db):
    db.load(noise(0, 50), emotions=EMOTIONS)
    day = noise(1, 20)
    first = db.evaluate(day, save="day")
    db.load(day)
    with pytest.raises(EmosqlError, match="none is left to test on"):
        db.evaluate(day, save="day")
    assert_close(db.query("from evaluations").pearson, first.pearson)


def test_the_margin_is_that_of_a_paired_t_test(db):
    train, test = random_documents(1, 80), noise(2, 12)
    db.load(train, emotions=EMOTIONS)
    shares = reference.shares(test[EMOTIONS])
    ours = reference.pearsons(db.predict(test)[EMOTIONS].to_numpy(), shares)
    mean = np.tile(reference.shares(train[EMOTIONS]).mean(axis=0), (12, 1))
    low, high = stats.ttest_rel(ours, reference.pearsons(mean, shares)).confidence_interval()
    for times in (1, 3):  # copies are no more evidence
        measured = db.evaluate(pd.concat([test] * times)).iloc[0]
        assert (measured.gain, measured.margin) == pytest.approx(
            ((low + high) / 2, (high - low) / 2), rel=0.002
        )


def test_a_slice_has_its_own_baseline(db):
    frame = noise(0, 120).assign(page=["a", "b", "c"] * 40)
    frame[EMOTIONS] = [[9, 1, 0], [0, 9, 1], [1, 0, 9]] * 40
    db.load(frame[:90], emotions=EMOTIONS)
    for result in (db.evaluate(by="page"), db.evaluate(frame[90:], by="page")):
        assert_close(result.query("method == 'baseline'").pearson, [1, 1, 1])
        assert (result.gain.dropna() < 0).all()
    new_page = db.evaluate(frame[90::3].assign(page="d"), by="page")
    assert new_page.pearson.iloc[-1] < 0.9


def test_slices_and_saving(sample):
    sliced = sample.evaluate(on_training=True, by="Page", method="rtf", save="pages")
    retold = pd.read_csv(SAMPLE).assign(
        text=lambda frame: frame.text + " zzz", side=["n", "s"] * 132
    )
    north = sample.evaluate(retold[::2], method="rtf")
    assert_close(sliced[METRICS][:1], north[METRICS][:1])
    by_file = sample.evaluate(retold, by="side", method="rtf")
    assert_close(by_file[METRICS][::2], sliced[METRICS][::2])
    assert rows(sample, "select distinct name, slice from evaluations order by 2") == [
        ("pages", "north"),
        ("pages", "south"),
    ]
    sample.evaluate(method="rtf", save="pages")
    assert rows(sample, "select distinct tested_on from evaluations") == [
        ("the latest fifth by date",)
    ]
    for options, message in [
        ({"by": "nope"}, 'no column "nope" for --by'),
        ({"since": "March"}, "is not a date"),
        ({"since": "2020-01-01"}, "no document before"),
        ({"since": "2030-01-01"}, "no document after"),
    ]:
        with pytest.raises(EmosqlError, match=message):
            sample.evaluate(**options)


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
    pd.read_csv(SAMPLE).assign(text=lambda frame: frame.text + " zzz").to_csv("new.csv")
    swept = cli_rows("evaluate", "new.csv", "--sweep")
    assert len(swept) == 9 * 6
    assert swept[-6]["test_pearson"] > swept[0]["test_pearson"]
    assert "--sweep" in cli("evaluate", "--plot", "x.png", fails=True).stderr
