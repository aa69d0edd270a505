"""The SQL against NumPy and scikit-learn."""

import numpy as np
import pandas as pd
import pytest
import reference
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge
from support import (
    EMOTIONS,
    METHODS,
    assert_close,
    corpus,
    documents,
    emotions_of,
    random_documents,
    rows,
)

import emosql
from emosql import EmosqlError
from emosql.model import refining

PAPER_METHODS = ["rtf", "rtf-max", "rtf-ave", "rtf-min"]


@pytest.fixture(scope="module", params=["made up", "sina"])
def known(request, trained, tmp_path_factory):
    if request.param == "sina":
        train, test = (pd.read_parquet(corpus("sina", part)) for part in ("train", "test"))
        db, emotions = trained("sina"), emotions_of("sina")
    else:
        train, test, emotions = random_documents(1, 200), random_documents(2, 60), EMOTIONS
        train["text"], test["text"] = train.text + " the", test.text + " the unknown"
        db = emosql.connect(tmp_path_factory.mktemp("known") / "made_up.duckdb")
        db.load(train, emotions=emotions)
    return db, reference.Reference(train.text, train[emotions]), test, emotions


def matrix(db, view, column, words, emotions):
    wide = db.query(f"from {view}").pivot(index="word", columns="emotion", values=column)
    assert set(wide.index) == set(words)
    return wide.loc[words, emotions]


def test_dictionary(known):
    db, numpy, _, emotions = known
    assert_close(matrix(db, "dictionary", "probability", numpy.words, emotions), numpy.rtf)
    wide = db.query("from dictionary_wide").set_index("word").loc[numpy.words]
    assert_close(wide[emotions], numpy.rtf)
    assert list(wide.doc_freq) == list(numpy.doc_freq)
    assert list(wide.dominant) == [emotions[k] for k in numpy.rtf.round(11).argmax(axis=1)]


@pytest.mark.parametrize("rule", ["max", "ave", "min"])
def test_pruned_words(known, rule):
    db, numpy, _, _ = known
    kept = set(np.array(numpy.words)[numpy.kept(f"rtf-{rule}")])
    assert 0 < len(kept) < len(numpy.words)
    assert set(db.query(f"select distinct word from dictionary_{rule}").word) == kept


@pytest.mark.parametrize("method", PAPER_METHODS)
def test_predictions_and_metrics(known, method):
    db, numpy, test, emotions = known
    expected, actual = numpy.predict(test.text, method), reference.shares(test[emotions])
    predicted = db.predict(test, method=method)
    assert_close(predicted[emotions], expected)
    excess = expected - numpy.shares.mean(axis=0)
    scored = ~np.isnan(expected[:, 0])
    for column, values in (("dominant", expected), ("distinctive", excess)):
        assert list(predicted[column].dropna()) == [
            emotions[k] for k in values[scored].argmax(axis=1)
        ]
    assert_close(predicted.coverage, numpy.counts(test.text)[1] @ numpy.kept(method))

    measured = db.evaluate(test, method=method).iloc[0]
    assert_close(measured.pearson, reference.pearsons(expected, actual).mean())
    for among, column in enumerate(["accuracy", "top2", "top3"], 1):
        assert_close(measured[column], reference.hits(expected, actual, among).mean())
    across = [
        np.corrcoef(expected[scored, k], actual[scored, k])[0, 1] for k in range(len(emotions))
    ]
    assert_close(db.evaluate(test, method=method, show="emotions").pearson[: len(emotions)], across)
    assert_close(measured.emotion_pearson, np.mean(across))


@pytest.mark.parametrize("amplify", [0, 1, 2.5])
def test_tfidf(db, amplify):
    train, test = random_documents(1, 80), random_documents(2, 30)
    db.load(train, emotions=EMOTIONS)
    db.build(amplify=amplify, method="tfidf")
    numpy = reference.Reference(train.text, train[EMOTIONS])
    stored = matrix(db, "dictionary_tfidf", "probability", numpy.words, EMOTIONS)
    assert_close(stored, numpy.tfidf(amplify))
    for idf in ("training", "batch"):
        expected = numpy.predict_tfidf(test.text, amplify, batch=idf == "batch")
        assert_close(db.predict(test, idf=idf)[EMOTIONS], expected)


@pytest.mark.parametrize("pairs", [False, True])
def test_refined_converges_to_ridge(db, monkeypatch, pairs):
    monkeypatch.setattr(refining, "ROUNDS", 35)
    train, test = random_documents(3, 90), random_documents(4, 30)
    db.load(train, emotions=EMOTIONS, pairs=pairs)
    options = {"sublinear_tf": True, "ngram_range": (1, 1 + pairs)}
    words = TfidfVectorizer().fit(train.text).get_feature_names_out()
    repeated = TfidfVectorizer(min_df=2, **options).fit(train.text).get_feature_names_out()
    terms = sorted({*words, *repeated})
    vectorizer = TfidfVectorizer(vocabulary=terms, **options).fit(train.text)
    vectorizer.idf_ = vectorizer.idf_ * [0.7 if " " in term else 1 for term in terms]
    ridge = Ridge(db.info().penalty[0]).fit(
        vectorizer.transform(train.text).toarray(), reference.shares(train[EMOTIONS])
    )
    assert_close(matrix(db, "dictionary_refined", "weight", terms, EMOTIONS), ridge.coef_.T, 1e-7)
    features = vectorizer.transform(test.text).toarray()
    expected = reference.normalized(ridge.predict(features).clip(0))
    expected[~features.any(axis=1)] = np.nan
    assert_close(db.predict(test)[EMOTIONS], expected, 1e-7)


def test_pairs_tell_not_good_from_good_and_stay_out_of_the_papers_dictionaries(db):
    db.load(
        documents(*[("not good", 9, 0, 0), ("good not", 0, 0, 9)] * 3),
        emotions=EMOTIONS,
        pairs=True,
    )
    assert rows(db, "select word from dictionary_wide order by 1") == [("good",), ("not",)]
    assert rows(db, "select distinct tf from tokens") == [(0.5,)]
    texts = pd.DataFrame({"text": ["Not good!", "good, not"]})
    assert list(db.predict(texts).dominant) == ["angry", "happy"]
    assert_close(db.predict(texts, method="rtf").angry, [0.5, 0.5])


def test_an_exact_tie_is_not_pruned(db):
    db.load(documents(("a", 1, 1, 1), ("b", 1, 0, 0), ("c", 0, 1, 0)), emotions=EMOTIONS)
    assert rows(db, "select distinct word from dictionary_min") == [("a",)]


def test_noise_gets_a_larger_penalty_than_signal(db):
    signal = random_documents(5, 300)
    db.load(signal, id="id", emotions=EMOTIONS)
    with_signal = db.info().penalty[0]
    noise = signal.assign(
        text=np.random.default_rng(0).permutation(signal.text), angry=signal.angry + 6
    )
    db.load(noise, force=True)
    assert with_signal < db.info().penalty[0]


@pytest.mark.parametrize(
    "odd",
    [
        [("only document", 3, 1, 0)],
        [("only", 3, 1, 0), ("only", 0, 1, 5)],
        [(f"only w{number}", 2, 2, 2) for number in range(120)],
        [(f"only w{number}", 5, 1, 0) for number in range(12)],
    ],
    ids=["one document", "one word", "flat votes", "identical votes"],
)
def test_odd_corpora_give_sound_numbers(db, odd):
    frame = documents(*odd)
    db.load(frame, emotions=EMOTIONS)
    assert np.isfinite(db.query("from dictionary_refined").weight).all()
    assert_close(db.predict(frame)[EMOTIONS].sum(axis=1), 1)
    for show in ("summary", "emotions"):
        assert np.isfinite(db.evaluate(on_training=True, show=show).filter(like="pearson")).all(
            axis=None
        )
    for method in METHODS:
        not_a_number = f"isnan(probability) from predict('only', method := '{method}')"
        assert not any(flag for (flag,) in rows(db, f"select {not_a_number}"))


def test_nothing_to_learn_from_is_said(db):
    db.load(documents(("no votes", 0, 0, 0), ("?!", 1, 2, 3)), emotions=EMOTIONS)
    with pytest.raises(EmosqlError, match="no document with both words and enough votes"):
        db.explain("no votes")
