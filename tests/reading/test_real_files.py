"""Files as their collectors saved them, with the counts and sums that they are known to have."""

import pytest
from support import ROOT, rows, shared

from emosql import EmosqlError

SEMEVAL = "anger,disgust,fear,joy,sadness,surprise"


@pytest.mark.parametrize(
    ("file", "options", "emotions", "read", "no_votes", "sums"),
    [
        (
            "facebook/*.csv",
            {"text": ["status_message", "link_name"], "date": "status_published"},
            "num_loves,num_wows,num_hahas,num_sads,num_angrys",
            3527, 16, [300243, 56270, 177259, 94217, 199488],
        ),
        (
            "naver/accidents.xlsx",
            {"text": ["기사 제목", "기사 내용"], "date": "날짜"},
            "좋아요,훈훈해요,슬퍼요,화나요,기대 돼요",
            279, 114, [20861, 528, 370, 13126, 402],
        ),
        (
            "naver/ranking.json",
            {"text": "title", "date": "date"},
            ",".join(f"n_reaction_{name}" for name in ("good", "warm", "sad", "angry", "want")),
            434, 20, [13799, 1038, 27034, 80424, 4381],
        ),
        (
            "naver/연예 기사.cp949.csv",
            {"text": "2", "encoding": "cp949", "no_header": True},
            "10,12,15,16,17,18",
            351, None, [786316, 601, 2311, 445, 72, 911],
        ),
    ],
)  # fmt: skip
def test_counts_and_sums(db, file, options, emotions, read, no_votes, sums):
    path = shared("raw", file)
    account = db.load(path, emotions=emotions, tokenizer="ngrams", **options)
    assert (account.read, account.added) == (read, read)
    assert no_votes in (None, account.no_votes)
    totals = dict(rows(db, "select emotion, sum(votes) from ratings group by emotion"))
    assert [totals[emotion] for emotion in emotions.split(",")] == sums
    assert db.load(path, encoding=options.get("encoding")).unchanged == read


def test_an_id_that_comes_twice(db):
    account = db.load(
        shared("raw", "facebook/*.csv"),
        text="link_name",
        id="status_id",
        emotions="num_wows,num_sads",
    )
    assert (account.added, account.repeated) == (3526, 1)


def test_cp949_is_not_guessed(db):
    with pytest.raises(EmosqlError, match="--encoding"):
        db.load(
            shared("raw", "naver/연예 기사.cp949.csv"), text="2", emotions="10,12", no_header=True
        )


def recipe(name, monkeypatch):
    monkeypatch.chdir(shared("raw", name))
    return (ROOT / "examples" / f"{name}.sql").read_text(encoding="utf-8")


def test_the_semeval_recipe(db, monkeypatch):
    query = recipe("semeval", monkeypatch)
    assert db.load(query=query, id="id", emotions=SEMEVAL).training_documents == 1000
    trial = db.load(query=query.replace("_test.", "_trial."))
    assert (trial.added, trial.no_votes) == (250, 4)
    assert rows(db, "select bool_or('&' in text), bool_or('&amp;' in text) from documents") == [
        (True, False)
    ]


def test_the_sina_recipe(db, monkeypatch):
    emotions = "touched,empathy,boredom,anger,amusement,sadness,surprise,warmness"
    db.load(query=recipe("sina", monkeypatch), id="id", emotions=emotions, tokenizer="whitespace")
    totals = rows(
        db,
        "select sum(votes), total::int from ratings join documents using (id) group by id, total",
    )
    assert len(totals) == 60
    assert all(votes == total for votes, total in totals)
