"""Starting from lexicons, and scoring from one alone."""

import gzip
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import reference
import refined_reference as numpy
from support import (
    EMOTIONS,
    ROOT,
    SAMPLE,
    assert_close,
    assert_same_dictionaries,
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

VALUES = {"storm": [1, 0.5], "null": [0, 1], "true": [0.25, 0]}
NAMED = ["fear", "joy"]
SHAPES = {
    "nrc.txt": (
        "storm\tfear\t1\r\nstorm\tjoy\t0.5\r\nnull\tjoy\t1\r\ntrue\tfear\t0.25\r\ngive up\tjoy\t1\r\n",
        NAMED,
    ),
    "long.csv": (
        "term,mood,score\nstorm,fear,1\nstorm,joy,.5\nnull,joy,1\ntrue,fear,0.25\n",
        NAMED,
    ),
    "depeche.tsv": (
        "Lemma#PoS\tfear\tjoy\nstorm#n\t1\t0\nStorm#v\t1\t1\nnull#a\t0\t1\ntrue#a\t0.25\t0\n",
        NAMED,
    ),
    "unnamed.tsv": (
        "\ufeff\tfear\tjoy\tfreq\nstorm\t1\t0.5\t9\nnull\t0\t1\t9\ntrue\t0.25\t0\t9\n",
        NAMED,
    ),
    "afinn.txt": ("storm\t1\nnull\t0\nnot good\t-2\ntrue\t0.25\n", ["value"]),
    "fast.vec": ("4 2\n, 3 3 \nstorm 1 5e-1 \nnull 0 1 \ntrue 0.25 0 \n", ["1", "2"]),
    "glove.txt.gz": ('" 3 3\nstorm 1 0.5\n. . . 1 1\nnull 0 1\ntrue 0.25 0\n', ["1", "2"]),
    "lists.parquet": (None, ["1", "2"]),
}


def saved(name, content):
    Path(name).write_bytes(
        gzip.compress(content.encode()) if name.endswith(".gz") else content.encode()
    )
    return name


def test_every_shape(db, caplog):
    pd.DataFrame({"word": list(VALUES), "vector": list(VALUES.values())}).to_parquet(
        "lists.parquet"
    )
    for name, (content, _) in SHAPES.items():
        if content:
            saved(name, content)
    db.load(
        documents(("storm true", 1, 2, 3), ("calm", 3, 2, 1)),
        emotions=EMOTIONS,
        lexicon=list(SHAPES),
    )
    for name, (_, categories) in SHAPES.items():
        stored = rows(db, f"select word, category, value from lexicons where lexicon = '{name}'")
        expected = {
            (word, *cell)
            for word, row in VALUES.items()
            for cell in zip(categories, row, strict=False)
        }
        assert set(stored) == expected, name
    assert "nrc.txt: took 3 of 4 entries, and skipped 1 that are phrases" in caplog.text
    assert "They cover 67% of the documents' words" in caplog.text
    assert rows(db, "select distinct doc_freq from dictionary_refined where word = 'null'") == [
        (0,)
    ]
    assert "null" not in set(db.query("from dictionary").word)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("word\tfear\tjoy\n", "is empty"),
        ("storm\tfear\t1\ncalm\tfear\tlots\n", "row 2: a number of this lexicon is missing"),
        ("word\tfear\tjoy\nstorm\t1\tnan\n", "row 2: a number"),
        ("word\tjoy\tfear\nstorm\tNA\t0.9\ndog\t0.8\t0.1\n", "row 2: a number"),
        ("storm 1 2\ncalm 1\n", "line 2: a number"),
        ("storm\ncalm\n", "numbers a word"),
        ("storm" + " 1" * 1025, "1 to 1,024 numbers"),
        ("좋다\t2\n나쁘다\t-2\n", "covers 0.00% .* language and script"),
        ("give up\t2\nnot good\t1\n", "No entry .* is one word"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(sample, content, message):
    before = sample.path.read_bytes()
    with pytest.raises(EmosqlError, match=message):
        sample.build(lexicon=saved("mine.tsv", content))
    assert sample.path.read_bytes() == before


def test_another_encoding_is_named(sample):
    Path("knu.txt").write_text("좋다\t2\n", encoding="cp949")
    with pytest.raises(EmosqlError, match="Save it as UTF-8"):
        sample.build(lexicon="knu.txt")


def rare_words(seed, count):
    """Most words are seen once, and only a lexicon can tell what they evoke."""
    rng = np.random.default_rng(seed)
    words = rng.integers(0, 2000, (count, 3))
    votes = [np.bincount(row % 3, minlength=3) * 4 + rng.integers(0, 4, 3) for row in words]
    return documents(
        *((" ".join(f"w{n}" for n in row), *v) for row, v in zip(words, votes, strict=True))
    )


def knowing():
    values = np.eye(3)[np.arange(2000) % 3] @ [[1, 0], [0, 1], [-1, -1]]
    noise = np.random.default_rng(0).normal(size=values.shape).round(2)
    return pd.DataFrame(values + noise, [f"w{n}" for n in range(2000)], ["a", "b"])


@pytest.mark.parametrize("caution", [1, 10], ids=["categories", "vectors"])
def test_it_agrees_with_numpy(db, caplog, caution):
    train, test, lexicon = rare_words(1, 150), rare_words(2, 30), knowing()
    lexicon.to_csv("mine.txt", **({"sep": "\t"} if caution == 1 else {"sep": " ", "header": False}))
    db.load(train, id="id", emotions=EMOTIONS, lexicon="mine.txt")

    def tried(penalty, trust=None):
        return numpy.held_out(
            train, EMOTIONS, penalty=penalty, lexicon=lexicon, trust=trust, caution=caution
        )

    alone = numpy.best([0.3, 1, 3, 10, 30], tried)
    larger = [each for each in (1, 3, 10, 30) if each >= alone]
    trust = numpy.best([30, 300, 3000], lambda each: tried(larger[0], each))
    penalty = numpy.best(larger, lambda each: tried(each, trust))
    gain = (
        reference.pearsons(*tried(penalty, trust)).mean() - reference.pearsons(*tried(alone)).mean()
    )
    assert_close(
        db.info().loc[0, ["penalty", "lexicon_penalty", "lexicon_gain"]],
        [penalty, trust, gain],
        1e-6,
    )
    assert f"raised held-out Pearson by {gain:.3f}" in caplog.text
    expected = numpy.Refined(train, EMOTIONS, penalty, lexicon, trust, caution).predict(test)
    assert_close(db.predict(test)[EMOTIONS], expected, 1e-9)


def test_a_shuffled_lexicon_is_left_out_and_none_drops_it(db, caplog):
    train, lexicon = random_documents(1, 300), knowing()
    lexicon.set_axis(np.random.default_rng(1).permutation(lexicon.index)).to_csv("shuffled.csv")
    plain = emosql.connect("plain.duckdb")
    plain.load(train, id="id", emotions=EMOTIONS)
    db.load(train, id="id", emotions=EMOTIONS, lexicon="shuffled.csv")
    assert "no clear gain" in caplog.text
    assert_same_dictionaries(db, plain)
    db.build(lexicon="none")
    assert rows(db, "select count(*) from _emosql.vocabulary") == [(60,)]
    assert db.info().fingerprint[0] == plain.info().fingerprint[0]


def test_the_copy_outlives_its_file_and_any_history(db):
    train = rare_words(1, 130)
    knowing().to_csv("mine.csv")
    saved(
        "other.txt", "w1\t1\nw2\t-1\n" + "".join(f"{word}\t1\n" for word in train.text[10].split())
    )
    fresh = emosql.connect("fresh.duckdb")
    fresh.load(
        train[10:], id="id", emotions=EMOTIONS, lexicon=["mine.csv", "other.txt"], stem="english"
    )
    db.load(train[:60], id="id", emotions=EMOTIONS, lexicon=["other.txt", "mine.csv"])
    db.load(train[60:], lexicon="other.txt")
    Path("mine.csv").unlink()
    db.remove(list(train.id[:10]))
    db.build(stem="english")
    assert_same_dictionaries(db, fresh)


@pytest.mark.parametrize("name", ["out.csv", "out.parquet", "emosql.duckdb"])
def test_our_own_scores_as_it_did(sample, name):
    sample.build(stem="english", pairs=True)
    if name != "emosql.duckdb":
        sample.export(name, method="refined")
    copy = emosql.connect("copy.duckdb")
    copy.load(lexicon=name)
    pd.testing.assert_frame_equal(copy.predict(SAMPLE), sample.predict(SAMPLE), atol=1e-9, rtol=0)


def test_words_that_a_spreadsheet_would_run_come_back(awkward):
    awkward.export("out.csv", method="refined")
    copy = emosql.connect("copy.duckdb")
    copy.load(lexicon="out.csv")
    texts = awkward.query("select text from documents")
    pd.testing.assert_frame_equal(copy.predict(texts), awkward.predict(texts), atol=1e-9, rtol=0)


def test_a_lexicon_of_intensities_scores_as_rtf_does(db):
    lexicon = (
        "storm\tfear\t0.9\nstorm\tsadness\t0.3\nsun\tjoy\t0.6\nsun\tpositive\t1\ntable\tjoy\t0\n"
    )
    db.load(lexicon=saved("nrc.txt", lexicon), emotions="afraid=fear,sadness,joy")
    texts = pd.DataFrame(
        {"text": ["Storm, storm, sun", "table"], "fear": 2, "sadness": 0, "joy": 1}
    )
    assert_close(db.predict(texts)[["afraid", "sadness", "joy"]], [[0.6, 0.2, 0.2], [np.nan] * 3])
    assert_close(db.query("from predict('sun storm storm')").probability, [0.6, 0.2, 0.2])
    measured = db.evaluate(texts)
    assert (list(measured.method), measured.accuracy[0]) == (["rtf", "baseline"], 0.5)
    with pytest.raises(EmosqlError, match="Its lexicon scores as rtf"):
        db.export(method="refined")
    with pytest.raises(EmosqlError, match="Name a test file"):
        db.evaluate(on_training=True)
    db.load(texts)
    assert db.info().method[0] == "refined"


@pytest.mark.parametrize("content", ["storm 1 2\nsun 2 1\n", "storm\t-1\nsun\t2\n"])
def test_vectors_and_single_values_cannot_score_alone(db, content):
    with pytest.raises(EmosqlError, match="load voted documents with them"):
        db.load(lexicon=saved("mine.txt", content))
    assert not db.path.exists()


def test_english_with_no_votes(db):
    assert (ROOT / "emosql" / "assets" / "english.parquet").stat().st_size < 1_499_000
    assert "no document to learn from" in cli("load", "--lexicon", "english").stdout
    explained = pd.DataFrame(cli_rows("explain", "Beloved actor dies at 57"))
    assert explained.loc[explained.probability.idxmax(), "emotion"] == "sad"
    scores = db.predict(SAMPLE, save="sample")
    assert set(db.trend().series) == {"sample"}
    assert db.words("puppy").dominant[0] == "love"
    db.publish("bi.duckdb")
    published = emosql.connect("bi.duckdb").query("select reactions(text).sad from predictions")
    assert_close(published.iloc[:, 0], scores.sad)


def test_english_is_only_mentioned(db, caplog):
    db.load(SAMPLE, emotions="angry,sad")
    assert "--lexicon english" in caplog.text
    assert db.query("from lexicons").empty


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "last", "least"),
    [("semeval", 1000, 0.44), ("semeval", 250, 0.36), ("facebook", 0, 0.57)],
)
def test_english_on_real_corpora(db, name, last, least):
    train = [pd.read_parquet(corpus(name, "train")).tail(last)] if last else []
    db.load(train, emotions=emotions_of(name), lexicon="english")
    assert db.evaluate(corpus(name, "test"), method="refined").pearson[0] >= least


def test_english_alone_leaves_the_tokenizer_to_the_first_documents(db):
    db.load(lexicon="english", emotions="angry,sad,happy=love")
    posts = documents(("今天地震造成多人死亡", 0, 9, 0), ("官员贪污被捕", 9, 0, 0))
    db.load(posts, emotions=EMOTIONS)
    assert db.info().tokenizer[0] == "rjieba"
    assert db.words("地震").doc_freq[0] == 1


def test_with_no_votes_the_first_lexicon_scores_even_once_replaced(db, caplog):
    second = saved("b.tsv", "dog\tjoy\t1\nwar\tfear\t1\n")
    db.load(lexicon=[saved("a.tsv", "storm\tfear\t1\ncalm\tjoy\t1\n"), second])
    assert "a.tsv alone scores" in caplog.text
    db.build(lexicon=saved("a.tsv", "storm\tjoy\t1\ncalm\tfear\t1\nfog\tawe\t1\n"))
    assert rows(db, "select reactions('storm').joy") == [(1,)]
    assert rows(db, "select lexicon, category from lexicons where value = 1 order by word") == [
        ("a.tsv", "fear"), ("b.tsv", "joy"), ("a.tsv", "awe"), ("a.tsv", "joy"), ("b.tsv", "fear"),
    ]  # fmt: skip


def test_stems_beside_whole_words_are_pointed_out(sample, caplog):
    sample.build(stem="english")
    emosql.connect("other.duckdb").load(
        documents(("fraud", 1, 0, 0)), emotions=EMOTIONS, lexicon=sample.path
    )
    assert "emosql build --stem english" in caplog.text


def test_a_folder_named_as_a_partition_adds_nothing_to_a_lexicon(db):
    Path("lang=en").mkdir()
    db.load(lexicon=saved("lang=en/nrc.txt", SHAPES["nrc.txt"][0]))
    assert list(db.info().emotions[0]) == NAMED
