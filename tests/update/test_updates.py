from pathlib import Path

import pandas as pd
import pytest
from support import EMOTIONS, SAMPLE, cli, documents, rows

from emosql import EmosqlError
from emosql.text import segmenters

FIRST = documents(("tax scandal", 9, 1, 0), ("puppy saved", 0, 1, 9), ("flood kills", 1, 9, 0))


def outcome(account):
    return account.read, account.added, account.replaced, account.unchanged, account.repeated


def test_a_known_id_replaces_its_document_and_the_last_wins(db):
    db.load(FIRST, id="id", emotions=EMOTIONS)
    later = documents(
        ("tax scandal", 9, 1, 0),
        ("puppy saved", 0, 1, 50),
        ("storm kills", 1, 9, 0),
        ("old", 1, 0, 0),
        ("new", 1, 0, 0),
    ).replace({"id": {"d4": "d3"}})
    assert outcome(db.load(later)) == (5, 1, 2, 1, 1)
    assert rows(db, "select votes from ratings where id = 'd1' and emotion = 'happy'") == [(50,)]
    words = {"tax", "scandal", "puppy", "saved", "storm", "kills", "new"}
    assert set(db.query("from dictionary").word) == words
    assert outcome(db.load(later.assign(page="cnn"))) == (5, 0, 4, 0, 1)


def test_only_new_text_is_tokenized(db, monkeypatch):
    db.load(FIRST, id="id", emotions=EMOTIONS, stem="english")
    seen = []
    monkeypatch.setattr(
        segmenters, "segmenter", lambda _: lambda lines: seen.extend(lines.split()) or lines
    )
    db.load(documents(("tax scandal", 1, 1, 1), ("kitten kitten", 0, 1, 9)))
    assert seen == ["kitten"]


def test_without_an_id_no_row_is_merged_and_no_file_counts_twice(db):
    twice = pd.concat([FIRST, FIRST.head(1)]).drop(columns="id")
    twice.to_csv("a.csv", index=False)
    twice[::-1][["happy", "sad", "angry", "text"]].to_json("b.jsonl", orient="records", lines=True)
    assert outcome(db.load("a.csv", emotions=EMOTIONS)) == (4, 4, 0, 0, 0)
    again = db.load("b.jsonl")
    assert (outcome(again), again.returning_texts) == ((4, 0, 0, 4, 0), 0)
    twice.assign(sad=20).to_csv("c.csv", index=False)
    assert "3 texts came back with other votes" in cli("load", "c.csv", "--force").stdout


def test_a_late_id_takes_over_earlier_documents(db):
    db.load(FIRST, emotions=EMOTIONS)
    db.load(FIRST.assign(sad=20), force=True)
    assert outcome(db.load(FIRST.head(1).assign(sad=30), id="id")) == (1, 0, 1, 0, 0)
    votes = rows(db, "select id, votes from ratings where emotion = 'sad' order by id")
    assert votes == [("d0", 30), ("d1", 20), ("d2", 20)]


def test_another_id_column_is_adopted_and_the_old_ids_are_kept(db):
    linked = FIRST.assign(url=["u0", "u1", "u2"])
    db.load(linked, id="id", emotions=EMOTIONS)
    assert outcome(db.load(linked.head(2), id="url")) == (2, 0, 0, 2, 0)
    assert rows(db, "select id, input_id from documents order by id") == [
        ("u0", "d0"), ("u1", "d1"), ("u2", "d2"),
    ]  # fmt: skip
    assert outcome(db.load(linked, id="id")) == (3, 0, 0, 3, 0)


DATED = FIRST.assign(page="cnn", day="2021-03-04")
HELD = "select id, text, day(published_at), page, sad from document_emotions order by id"


@pytest.mark.parametrize("date", ["day", "published_at"])
def test_a_column_that_the_file_lacks_keeps_its_values(db, date):
    dated = DATED.rename(columns={"day": date})
    db.load(dated, id="id", emotions=EMOTIONS, date="day" if date == "day" else None)
    assert outcome(db.load(FIRST)) == (3, 0, 0, 3, 0)
    assert outcome(db.load(FIRST.drop(columns="text").assign(sad=0).head(2))) == (2, 0, 2, 0, 0)
    db.load(dated.tail(1).assign(page=None, **{date: None}))  # an empty cell is a value
    assert rows(db, HELD) == [
        ("d0", "tax scandal", 4, "cnn", 0),
        ("d1", "puppy saved", 4, "cnn", 0),
        ("d2", "flood kills", None, None, 0.9),
    ]
    assert rows(db, "select sad from dictionary_wide where word = 'tax'") == [(0,)]


def test_each_file_of_a_load_changes_only_its_own_columns(db):
    db.load(DATED.head(1), id="id", emotions=EMOTIONS, date="day")
    votes = FIRST.drop(columns="text").assign(sad=0).head(2)
    account = db.load(DATED[1:2], votes.assign(page="bbc"), votes, DATED.tail(1))
    assert outcome(account) == (6, 2, 1, 0, 3)
    assert rows(db, HELD) == [
        ("d0", "tax scandal", 4, "bbc", 0),
        ("d1", "puppy saved", 4, "bbc", 0),
        ("d2", "flood kills", 4, "cnn", 0.9),
    ]


@pytest.mark.parametrize(("column", "flag"), [("text", "--text"), ("day", "--date")])
def test_a_new_document_needs_the_remembered_columns(db, column, flag):
    db.load(DATED.head(2), id="id", emotions=EMOTIONS, date="day")
    with pytest.raises(
        EmosqlError, match=f'row 3: no document has the id "d2".*"{column}".*{flag}'
    ):
        db.load(DATED.drop(columns=column))


def test_the_account_explains_every_row(db):
    header = "id,text,angry,sad\n"
    Path("a.csv").write_text(
        header + "1,fine,5,5\n2,unvoted,0,\n3,?!,3,3\n4,rare,1,0\n5,noisy,2,1\n"
    )
    Path("b.csv").write_text(header + "1,fine,6,6\n")
    said = cli(
        "load", "a.csv", "b.csv", "--id", "id", "--emotions", "angry,sad", "--min-votes", "2"
    ).stdout
    assert "Read 6 rows: 5 added, 0 replaced, 0 unchanged, 1 outdated" in said
    assert "1 with no votes, 1 with no words, 1 under --min-votes" in said
    assert "1 id came in more than one file" in said
    assert "1 document with under five votes" in said
    assert "2 words, from 2 documents" in said
    assert len(db.query("from documents")) == 5


def test_remove(db):
    db.load(FIRST.assign(page=["a", "b", "b"]), id="id", emotions=EMOTIONS)
    with pytest.raises(EmosqlError, match='No document has the id "nope"'):
        db.remove("d0", "nope")
    with pytest.raises(EmosqlError, match="either by id or with --where"):
        db.remove()
    assert cli("remove", "--where", "page = 'b' -- all of them").stdout == "Removed 2 documents.\n"
    assert set(db.query("from _emosql.vocabulary").word) == {"tax", "scandal"}
    assert db.remove("d0") == 1
    assert db.query("from dictionary").empty
    assert db.load(FIRST).words == 6


def test_build_changes_settings(db):
    db.load(FIRST, emotions=EMOTIONS)
    db.build(stem="english", method="rtf-min", min_votes=10)
    assert "kill" in set(db.query("from dictionary").word)
    assert db.info().loc[0, ["method", "min_votes"]].tolist() == ["rtf-min", 10]
    db.build(stem="none", min_votes=0)
    assert "kills" in set(db.query("from dictionary").word)
    with pytest.raises(EmosqlError, match="--amplify must be from 0"):
        db.build(amplify=-1)


def test_emotions_may_come_in_another_order_or_from_other_columns(db):
    db.load(FIRST, id="id", emotions=EMOTIONS)
    assert (
        db.load(FIRST.rename(columns={"sad": "n_sad"}), emotions="happy,sad=n_sad,angry").unchanged
        == 3
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"emotions": "angry,sad"}, "has the emotions .*new --db"),
        ({"tokenizer": "ngrams"}, "emosql build --tokenizer ngrams"),
        ({"stem": "english"}, "emosql build --tokenizer words --stem english"),
        ({"pairs": True}, "emosql build --tokenizer words --pairs"),
    ],
)
def test_other_emotions_or_another_tokenizer_are_refused(sample, options, message):
    with pytest.raises(EmosqlError, match=message):
        sample.load(SAMPLE, **options)


@pytest.mark.parametrize(
    ("emotions", "message"),
    [
        (None, "--emotions .* or .* --label"),
        ("angry", "from 2 to 64 emotions"),
        ([f"e{number}=angry" for number in range(65)], "from 2 to 64 emotions"),
        ("angry,Angry=sad", "named twice"),
        ("word=angry,sad", 'cannot be called "word"'),
    ],
)
def test_bad_emotions(db, emotions, message):
    with pytest.raises(EmosqlError, match=message):
        db.load(FIRST, emotions=emotions)


def test_the_most_emotions(db):
    db.load(FIRST, emotions=[f"e{number}={EMOTIONS[number % 3]}" for number in range(64)])
    assert db.predict(FIRST).dominant.tolist() == ["e0", "e2", "e1"]
    assert len(db.query("from predict('tax')")) == 64


def test_auto_chooses_again_as_a_fresh_load_would(db, caplog):
    english = documents(("tax scandal", 9, 1, 0))
    chinese = documents(("北京的学生今天考试", 1, 2, 7), ("警方逮捕了球员", 7, 2, 1)).assign(
        id=["a", "b"]
    )
    db.load(english, id="id", emotions=EMOTIONS)
    db.load(chinese)
    assert "Tokenizer: rjieba in place of words" in caplog.text
    assert db.words("学生").doc_freq[0] == 1
    db.remove("a", "b")
    assert db.info().tokenizer[0] == "words"
    db.build(tokenizer="words")
    db.load(chinese)
    assert db.info().tokenizer[0] == "words"


def test_the_advice_on_another_tokenizer_works(sample):
    sample.build(pairs=True, stem="english")
    with pytest.raises(EmosqlError) as refusal:
        sample.load(SAMPLE, pairs=False, stem="none")
    cli(*str(refusal.value).partition("emosql ")[2].removesuffix(" Nothing was loaded.").split())
    assert sample.load(SAMPLE, pairs=False, stem="none").unchanged == 264


def test_the_fingerprint_follows_the_data_and_the_settings(db):
    def fingerprint():
        return db.info().fingerprint[0]

    db.load(FIRST, id="id", emotions=EMOTIONS)
    first = fingerprint()
    db.load(FIRST[:1].assign(sad=2))
    revoted = fingerprint()
    db.load(FIRST[::-1])
    assert fingerprint() == first != revoted
    db.build(min_votes=1)
    assert fingerprint() != first


def test_kiwi_divides_no_run_twice_and_keeps_none_of_a_removed_text(db, monkeypatch):
    db.load(
        documents(("경찰이 범인을 잡았다", 9, 1, 0), ("강아지가 돌아왔다", 0, 1, 9)),
        id="id",
        emotions=EMOTIONS,
    )
    monkeypatch.setattr(segmenters, "segmenter", None)
    assert {"경찰", "돌아오"} <= set(db.explain("경찰이 돌아왔다").word)
    db.remove("d1")
    assert set(db.query("from _emosql.segments").part) == {"경찰이", "범인을", "잡았다"}


def test_the_file_with_the_highest_number_wins(db):
    for day in (9, 10):
        documents(("tax up", day, 0, 0)).to_csv(f"day{day}.csv", index=False)
    db.load("day*.csv", id="id", emotions=EMOTIONS)
    assert rows(db, "select max(votes) from ratings") == [(10,)]
