import numpy as np
import pytest
from support import EMOTIONS, SAMPLE_EMOTIONS, assert_close, cli, documents, rows

from emosql import EmosqlError


def test_words_are_looked_up_through_the_tokenizer(sample):
    sample.build(stem="english")
    found = sample.words("Rescues!", "zzz")
    assert found[["word", "doc_freq", "method"]].to_numpy().tolist() == [
        ["rescu", 9, "rtf"],
        ["zzz", 0, "rtf"],
    ]
    assert found.dominant[0] == "touched"
    weights = sample.query("select weight from dictionary_refined where word = 'rescu'").weight
    assert_close(
        sorted(sample.words("rescue", method="refined").loc[0, SAMPLE_EMOTIONS]), sorted(weights)
    )
    assert "From dictionary (--method rtf)" in cli("words", "rescue").stdout


@pytest.mark.parametrize(
    ("tokenizer", "texts", "phrase"),
    [
        ("words", ["Gun control now", "More gun-control", "control the gun"], "gun control"),
        ("ngrams", ["新冠肺炎", "有新冠肺炎了", "肺炎和新冠"], "新冠肺炎"),
    ],
)
def test_a_phrase_is_the_documents_that_hold_it(db, tokenizer, texts, phrase):
    votes = [(8, 2, 0), (4, 6, 0), (0, 0, 9)]
    db.load(
        documents(*((text, *each) for text, each in zip(texts, votes, strict=True))),
        emotions=EMOTIONS,
        tokenizer=tokenizer,
    )
    found = db.words(phrase, "no such")
    assert found[["word", "doc_freq", "method"]].to_numpy().tolist() == [
        [phrase, 2, "documents"],
        ["no such", 0, "documents"],
    ]
    assert_close(found.loc[0, EMOTIONS], [0.6, 0.4, 0])


def unrelated(count):
    """No two of these texts are alike."""
    votes = np.random.default_rng(0).integers(1, 9, (count, 3))
    return documents(
        *((" ".join(f"u{n}x{m}" for m in range(9)), *each) for n, each in enumerate(votes))
    )


def test_the_lift_of_a_word_of_different_stories(db):
    frame = unrelated(60)
    frame.loc[:11, "text"] += " dies"
    frame.loc[:11, "sad"] += 20
    db.load(frame, emotions=EMOTIONS)
    shares = frame.sad / frame[EMOTIONS].sum(axis=1)
    [[word, lift]] = db.words(emotion="sad")[["word", "lift"]].to_numpy()
    assert (word, lift) == ("dies", pytest.approx((shares[:12] - shares.mean()).sum() / (12 + 20)))
    assert rows(db, "select emotion, rank, word, doc_freq from telling_words") == [
        ("sad", 1, "dies", 12)
    ]


@pytest.mark.parametrize("reworded", [False, True])
def test_a_story_told_many_times_counts_about_once(db, reworded):
    frame, rng = unrelated(200), np.random.default_rng(1)
    story = ["mussels", "bowl", "repaid", "letter", "sinchon", "police", "envelope", "winter"]
    for n in range(18):
        frame.loc[n, "text"] = " ".join(
            [*rng.choice(story, 6, False), f"own{n}"] if reworded else story
        )
    frame.loc[18:23, "text"] += " kindness"
    frame.loc[:23, "happy"] += 50
    db.load(frame, emotions=EMOTIONS)
    top = db.words(emotion="happy")
    assert top.word[0] == "kindness"
    assert top.lift[1] < top.lift[0] / 2


def test_stop_words_go_through_the_tokenizer(db, caplog):
    frame = unrelated(30)
    frame.loc[:9, "text"] += " because"
    frame.loc[10:19, "text"] += " only"
    frame.loc[:19, "sad"] += 20
    db.load(frame, emotions=EMOTIONS, stem="english")
    assert db.words("because").doc_freq[0] == 10
    assert db.words().empty
    assert "too little to list" in caplog.text


def test_where_picks_words_or_documents(sample):
    common = sample.words(where="doc_freq >= 12")
    assert len(common) > 5
    assert (common.doc_freq >= 12).all()
    assert "llama" in set(sample.words(top=99).word)
    of_floods = set(sample.words(where="text ilike '%flood%'", top=99).word)
    assert "river" in of_floods
    assert "llama" not in of_floods
    with pytest.raises(EmosqlError, match=r'"doc_freq".*"page".*not on both'):
        sample.words(where="page = 'north' and doc_freq > 20")
