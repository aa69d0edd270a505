"""What emosql ships, against NumPy: two rounds, the choice of λ, ranges and audiences."""

import signal
import threading
import time

import numpy as np
import pandas as pd
import pytest
import refined_reference as numpy
from support import (
    EMOTIONS,
    assert_close,
    assert_same_dictionaries,
    cli,
    cli_rows,
    random_documents,
    rows,
)

import emosql
from emosql import EmosqlError
from emosql.engine.duck import DuckDB
from emosql.engine.scope import Scope
from emosql.model import large_corpora

PENALTIES = [0.3, 1, 3, 10, 30]
TEST = random_documents(99, 40).assign(page=["left", "right", "new", None] * 10)


def with_signal(seed, count, share):
    """Only a part of the documents have the votes that their words call for."""
    frame, others = random_documents(seed, count), random_documents(seed + 50, count)
    frame.loc[int(share * count) :, EMOTIONS] = others[EMOTIONS]
    return frame.sample(frac=1, random_state=seed).reset_index(drop=True)


def divided(count=300):
    """The right's readers are angry where the left's are happy."""
    frame = random_documents(7, count).assign(page=["left", "right"] * (count // 2))
    right = frame.page == "right"
    frame.loc[right, ["angry", "happy"]] = (
        frame.loc[right, ["happy", "angry"]].add([2, 0]).to_numpy()
    )
    return frame


def test_the_penalty_the_rounds_and_the_ranges():
    chosen = set()
    for number, (count, share, dated) in enumerate(
        [(300, 1, False), (300, 0.4, True), (1000, 0.1, True)]
    ):
        train = with_signal(number, count, share)
        if dated:
            train["published_at"] = pd.Timestamp("2021-01-01") + pd.to_timedelta(
                train.index // 7, "D"
            )
        db = emosql.connect(f"{number}.duckdb")
        db.load(train, id="id", emotions=EMOTIONS)
        penalty = numpy.best(
            PENALTIES, lambda each, t=train: numpy.held_out(t, EMOTIONS, penalty=each)
        )
        assert db.info().penalty[0] == penalty
        chosen.add(penalty)
        expected = numpy.Refined(train, EMOTIONS, penalty).predict(TEST)
        predicted = db.predict(TEST, ranges=True)
        assert_close(predicted[EMOTIONS], expected)
        low, high = numpy.ranges(numpy.held_out(train, EMOTIONS, penalty=penalty), expected)
        assert_close(predicted[[f"{name}_low" for name in EMOTIONS]], low, 1e-8)
        assert_close(predicted[[f"{name}_high" for name in EMOTIONS]], high, 1e-8)
    assert len(chosen) > 1


@pytest.mark.slow
def test_keep_changes_only_speed(monkeypatch):
    def learned(name):
        database = emosql.connect(name)
        database.load(random_documents(0, 30), id="id", emotions=EMOTIONS)
        return database, database.predict(TEST)

    kept, scores = learned("kept.duckdb")
    monkeypatch.setattr(Scope, "keep", lambda scope, *files: scope)
    inlined, inlined_scores = learned("inlined.duckdb")
    assert_same_dictionaries(kept, inlined)
    pd.testing.assert_frame_equal(scores, inlined_scores, atol=1e-12)
    pd.testing.assert_frame_equal(kept.words(), inlined.words(), atol=1e-12)


def test_slices_of_the_ids_change_only_speed(monkeypatch):
    train = with_signal(1, 120, 0.7).assign(page=["north", "south"] * 60)
    whole, in_slices = emosql.connect("whole.duckdb"), emosql.connect("slices.duckdb")
    whole.load(train, emotions=EMOTIONS, audience="page")
    monkeypatch.setattr(large_corpora, "IDS_PER_SLICE", 40)
    in_slices.load(train, emotions=EMOTIONS, audience="page")
    with in_slices._session.using() as store:
        assert set(large_corpora.sliced(store.scope).sliced) == set(large_corpora.PASSES)
    assert_same_dictionaries(whole, in_slices)
    pd.testing.assert_frame_equal(whole.predict(train), in_slices.predict(train), atol=1e-12)


def test_too_few_documents_give_no_range(db, caplog):
    db.load(random_documents(0, 60), emotions=EMOTIONS)
    assert db.predict(TEST, ranges=True).angry_low.isna().all()
    assert "There are no ranges" in caplog.text
    assert db.explain("w1").low.isna().all()
    assert rows(db, "select count(probability), count(low) from predict_range('w1')") == [(3, 0)]
    with pytest.raises(EmosqlError, match="--ranges goes with --method refined"):
        db.predict(TEST, ranges=True, method="rtf")


def test_evaluate_counts_the_votes_in_range(db):
    db.load(with_signal(1, 400, 0.7), emotions=EMOTIONS)
    test = with_signal(2, 300, 0.7).assign(text=lambda frame: frame.text + " new")
    predicted, measured = db.predict(test, ranges=True), db.evaluate(test).iloc[0]
    low, high = (
        predicted[[f"{name}_{end}" for name in EMOTIONS]].to_numpy() for end in ("low", "high")
    )
    shares = test[EMOTIONS].div(test[EMOTIONS].sum(axis=1), axis=0).to_numpy()
    assert_close(measured.in_range, ((low <= shares) & (shares <= high)).mean())
    assert_close(measured.range_width, (high - low).mean())
    assert 0.72 < measured.in_range < 0.88


def test_explain_says_when_drafts_are_too_close(sample):
    drafts = ["Council hid fraud", "Council hid the fraud", "Llama steals pizza"]
    angry = sample.explain(drafts).query("emotion == 'angry'").groupby("number").first()
    assert angry.differs_from_first.tolist()[1:] == [False, True]
    assert (
        "text 2 from text 1 is too small to trust in every emotion"
        in cli("explain", *drafts).stdout
    )


def test_audiences(db, caplog):
    train = divided()
    db.load(train, id="id", emotions=EMOTIONS, audience="page")
    penalty = db.info().penalty[0]
    own = numpy.best(
        [3, 30, 3000], lambda each: numpy.held_out(train, EMOTIONS, penalty=penalty, own=each)
    )
    model = numpy.Refined(train, EMOTIONS, penalty, own=own)
    assert_close(db.predict(TEST)[EMOTIONS], model.predict(TEST))
    assert "20 documents had a new or empty page" in caplog.text
    assert_close(
        db.predict(TEST, readers="left")[EMOTIONS], model.predict(TEST.assign(page="left"))
    )
    common = numpy.Refined(train, EMOTIONS, penalty)
    assert_close(db.predict(TEST.drop(columns="page"))[EMOTIONS], common.predict(TEST))

    added = (
        db.query("from dictionary_audience where audience = 'right'")
        .set_index(["word", "emotion"])
        .weight
    )
    weights, offsets = model.audiences["right"]
    assert_close(added["(intercept)"][EMOTIONS], offsets)
    assert_close(added["w3"][EMOTIONS], weights[model.words.index("w3")])
    looked_up = db.words("w3", readers="right")
    assert_close(looked_up.loc[0, EMOTIONS], (model.weights + weights)[model.words.index("w3")])

    explained = db.explain("w0 w3", readers=["left", "right"]).groupby(
        ["readers", "emotion"], sort=False
    )
    both = pd.DataFrame({"text": "w0 w3", "page": ["left", "right"]})
    assert_close(explained.contribution.sum(), model.predict(both).ravel())
    assert (
        "text 1 for right" in cli("explain", "w0", "--readers", "left", "--readers", "right").stdout
    )


def test_an_evaluation_of_audiences_equals_a_model_that_never_saw_the_test(db):
    frame = divided().assign(published_at=pd.date_range("2021-01-01", periods=300))
    db.load(frame, id="id", emotions=EMOTIONS, audience="page")
    early = emosql.connect("early.duckdb")
    early.load(frame[:200], id="id", emotions=EMOTIONS, audience="page")
    held_out = db.evaluate(since=frame.published_at[200].date(), every="month")
    pd.testing.assert_frame_equal(held_out, early.evaluate(frame[200:], every="month"), atol=1e-9)
    assert held_out.period.nunique() == 4
    early.build(audience="")
    assert early.evaluate(frame[200:]).pearson[0] < db.evaluate(since="2021-07-20").pearson[0] - 0.1


def test_mistaken_audiences(db):
    db.load(divided(40), id="id", emotions=EMOTIONS)
    for call, message in [
        (lambda: db.explain("w1", readers="left"), "emosql build --audience"),
        (lambda: db.query("from predict('w1', readers := 'left')"), "built with --audience"),
        (lambda: db.build(audience="site"), 'no column "site" for --audience.*"page"'),
    ]:
        with pytest.raises(EmosqlError, match=message):
            call()
    db.build(audience="Page")
    for call, message in [
        (lambda: db.predict(TEST, readers="Rigth"), 'no audience "Rigth". Did you mean "right"'),
        (lambda: db.words(readers="left", method="rtf"), "--readers goes with --method refined"),
        (lambda: db.export_postgres("out.sql"), "has no audiences"),
    ]:
        with pytest.raises(EmosqlError, match=message):
            call()


def test_the_words_that_divide_groups(db):
    frame = random_documents(3, 200).assign(page=["left", "right"] * 100)
    frame.loc[:59, "text"] += " tax"
    frame.loc[:59, "angry"] += np.tile([0, 60], 30)
    frame.loc[60:63, "text"] += " rare"
    frame.loc[60:63, EMOTIONS] = [[0, 0, 9], [9, 0, 0]] * 2
    db.load(frame, id="id", emotions=EMOTIONS)
    found = pd.DataFrame(cli_rows("words", "--by", "page", "--emotion", "angry", "--top", "1"))
    assert found[["word", "page", "documents"]].to_numpy().tolist() == [
        ["tax", "right", 30],
        ["tax", "left", 30],
    ]
    angry = frame.angry / frame[EMOTIONS].sum(axis=1)
    assert_close(found.share, [angry[1:60:2].mean(), angry[:60:2].mean()])
    assert set(db.words("rare", by="page").word) == {"rare"}
    assert "right: " in cli("words", "--by", "page").stdout


def test_the_trial_gives_the_same_on_any_number_of_threads():
    train, results = divided(), []
    for threads in (1, 4):
        db = emosql.connect(f"{threads}.duckdb", threads=threads)
        db.load(train, id="id", emotions=EMOTIONS, audience="page")
        results.append(db.predict(TEST, ranges=True).select_dtypes("number"))
    assert_close(*results)


@pytest.mark.parametrize("failing", ["correlations", "word_sums"], ids=["trial", "beside it"])
def test_a_failure_during_the_trial_leaves_no_thread_and_no_change(db, monkeypatch, failing):
    db.load(divided(), id="id", emotions=EMOTIONS)
    before, threads, table = db.predict(TEST), threading.enumerate(), DuckDB.table

    def fail_one(engine, name, select):
        return table(engine, name, "select error('no room')" if name == failing else select)

    with monkeypatch.context() as patch, pytest.raises(EmosqlError, match="no room"):
        patch.setattr(DuckDB, "table", fail_one)
        db.remove(where="page = 'left'")
    assert threading.enumerate() == threads
    pd.testing.assert_frame_equal(db.predict(TEST), before)


def test_a_second_ctrl_c_waits_for_the_trial_to_stop(db, monkeypatch):
    table, outlasted = DuckDB.table, []

    def interrupt_twice(engine, name, select):
        if name == "correlations" and not outlasted:
            outlasted.append(False)
            for _ in range(2):
                signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
                time.sleep(0.5)
            outlasted[0] = engine.rows("select true")[0][0]
        return table(engine, name, select)

    monkeypatch.setattr(DuckDB, "table", interrupt_twice)
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job has none
    try:
        with pytest.raises(KeyboardInterrupt):
            emosql.connect(threads=1).load(divided(), id="id", emotions=EMOTIONS)
    finally:
        signal.signal(signal.SIGINT, handler)
    assert outlasted == [True]
    assert not db.path.exists()


def test_a_saved_draft_is_one_row_for_each_audience_that_it_was_scored_for(db):
    db.load(divided(), id="id", emotions=EMOTIONS, audience="page")
    draft = TEST[["text"]][:1]
    left = db.predict(draft.assign(page="right"), readers="left", save="drafts")
    for _ in range(2):
        right = db.predict(draft, readers="right", save="drafts", append=True)
        db.predict(draft.assign(page="left"), save="drafts", append=True)
    saved = db.query("from predictions order by page")
    assert list(saved.page) == ["left", "right"]
    assert_close(saved.angry, [left.angry[0], right.angry[0]])


def test_every_interface_finds_an_audience_however_it_is_written(db):
    train = divided().assign(page=[1, 2] * 150)
    db.load(train, id="id", emotions=EMOTIONS, audience="page")
    draft = TEST[["text"]][:1]
    text, expected = draft.text[0], db.predict(draft.assign(page=" 2")).angry[0]
    assert expected != pytest.approx(db.predict(draft).angry[0])
    found = [
        db.predict(draft, readers=2).angry[0],
        db.explain(text, readers=2).probability[0],
        rows(db, f"select reactions('{text}', readers := ' 2').angry")[0][0],
    ]
    assert_close(found, [expected] * 3)
