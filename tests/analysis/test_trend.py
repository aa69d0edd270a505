from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from support import EMOTIONS, assert_close, cli, documents, rows

from emosql import EmosqlError


@pytest.fixture
def news(db):
    frame = documents(
        ("Floods hit town", 9000, 1000, 0),
        ("Flood kills", 0, 10, 0),
        ("Town fair", 0, 0, 5),
        ("Flooding, unvoted", 0, 0, 0),
        ("Flood, undated", 1, 0, 0),
    )
    days = ["2021-03-01 08:00", "2021-03-01 23:00", "2021-03-09", "2021-03-09", None]
    db.load(frame.assign(published_at=days, page=list("abaaa")), emotions=EMOTIONS, stem="english")
    return db


def test_a_viral_post_does_not_speak_for_the_day(news, caplog):
    trend = news.trend()
    assert list(trend.period.astype(str)) == ["2021-03-01", "2021-03-09"]
    assert_close(trend[["documents", *EMOTIONS]], [[2, 0.45, 0.55, 0], [1, 0, 0, 1]])
    assert "Left out 2 documents" in caplog.text
    assert rows(
        news, "select share, documents from emotion_trend where emotion = 'sad' order by day"
    ) == [(0.55, 2), (0, 1)]
    assert list(news.trend(every="month").documents) == [3]


@pytest.mark.parametrize(
    ("options", "counts"),
    [
        ({"match": "FLOODED"}, [2]),
        ({"match": "flood town"}, [1]),
        ({"match": ["kills", "fair"]}, [1, 1]),
        ({"match": "flood zzz"}, []),
        ({"where": "page = 'a'"}, [1, 1]),
        ({"by": "page"}, [1, 1, 1]),
    ],
)
def test_filters(news, options, counts):
    assert list(news.trend(**options).documents) == counts


def test_a_wrong_condition_is_told_which_columns_there_are(news):
    for verb in (news.trend, lambda where: news.report("r.html", where=where)):
        with pytest.raises(EmosqlError, match=r'takes a condition on "series", .*"page"'):
            verb(where="votes_1 > 0")


def test_predicted_documents_are_a_series_of_their_own(news):
    later = pd.DataFrame(
        {"text": ["Flood in Zedville", "Fair"], "published_at": "2021-04-01", "page": "c"}
    )
    scores = news.predict(later, save="april")
    assert list(news.trend().series) == ["voted", "voted", "april"]
    unseen_word = news.trend(match="zedville", by="page")
    assert unseen_word[["series", "page"]].to_numpy().tolist() == [["april", "c"]]
    assert_close(unseen_word[EMOTIONS], scores[EMOTIONS][:1])
    assert rows(news, "select series, count(*) from document_emotions group by 1 order by 1") == [
        ("april", 2),
        ("voted", 5),
    ]


def test_the_margin_holds_the_true_mean_and_is_wide_for_a_few_like_posts(db):
    rng = np.random.default_rng(0)
    votes = np.array([rng.multinomial(50, shares) for shares in rng.dirichlet([1, 1, 1], 8000)])
    days = pd.Timestamp("2021-01-01") + pd.to_timedelta(np.arange(8000) // 40, "D")
    frame = pd.DataFrame(votes, columns=EMOTIONS).assign(text="word", published_at=days)
    frame.loc[:1, [*EMOTIONS, "published_at"]] = [0, 9, 0, pd.Timestamp("2020-01-01")]
    db.load(frame.assign(id=frame.index), emotions=EMOTIONS)
    sad = db.trend(emotion="sad")
    assert list(sad.columns) == ["period", "series", "documents", "sad", "margin"]
    assert sad.margin[0] > 0.4
    assert 0.92 < (abs(sad.sad - 1 / 3) < sad.margin)[1:].mean() < 0.995
    widest = db.query("select max(margin) as margin from emotion_trend group by day order by day")
    assert list(db.trend().columns[-4:]) == [*EMOTIONS, "margin"]
    assert_close(db.trend().margin, widest.margin)


def test_stories_are_those_that_drove_the_period(db):
    frame = documents(
        ("Four votes", 0, 4, 0),
        ("Bridge falls", 100, 900, 0),
        ("Bridge falls!", 100, 700, 0),
        ("Vigil held", 40, 160, 0),
        ("Viral otter", 0, 5000, 90000),
        ("Tax rises", 50, 0, 0),
        ("Fares rise", 80, 0, 1),
    )
    days = ["2021-03-01"] * 5 + ["2021-03-02"] * 2
    db.load(frame.assign(published_at=days, page=list("aaabaab")), id="id", emotions=EMOTIONS)
    told = db.trend(stories=3)
    assert told[["emotion", "rank", "text", "votes"]].to_numpy().tolist() == [
        ["sad", 1, "Bridge falls", 1000],
        ["sad", 2, "Vigil held", 200],
        ["sad", 3, "Four votes", 4],
        ["angry", 1, "Fares rise", 81],
        ["angry", 2, "Tax rises", 50],
    ]
    assert list(db.trend(stories=1, emotion="happy").text) == ["Viral otter"]
    assert list(db.trend(stories=1, by="page").id) == ["d1", "d5", "d3", "d6"]
    assert list(db.trend(stories=1, match="vigil").id) == ["d3"]
    assert "0.90 of 1,000 votes    Bridge falls" in cli("trend", "--stories", "1").stdout
    with pytest.raises(EmosqlError, match="no emotion"):
        db.trend(emotion="glum")


def test_facebook_s_saddest_day_is_the_brussels_attacks(trained):
    told = trained("facebook").trend(stories=1).query("emotion == 'sad'")
    saddest = told.loc[told.period_share.idxmax()]
    assert str(saddest.period.date()) == "2016-03-22"
    assert "Brussels" in saddest.text


def test_a_lexicon_alone_has_a_trend_of_its_predictions(db):
    Path("words.tsv").write_text("storm\tfear\t1\notter\tjoy\t1\n")
    db.load(lexicon="words.tsv")
    later = {"text": ["Storm", "Otter"], "published_at": ["2021-03-01", "2021-03-02"]}
    db.predict(pd.DataFrame(later), save="drafts")
    assert_close(db.trend(plot="t.svg")[["fear", "joy"]], [[1, 0], [0, 1]])
    told = db.trend(stories=1, match=["storm", "otter"])
    assert told[["emotion", "text"]].to_numpy().tolist() == [["fear", "Storm"], ["joy", "Otter"]]
    for verb in (lambda: db.report("r.html"), lambda: db.explain("storm", similar=1)):
        with pytest.raises(EmosqlError, match="only a lexicon"):
            verb()


def test_emotions_may_have_the_names_of_the_new_columns(db):
    names = ["margin", "votes", "similarity", "rank", "share", "number"]
    frame = pd.DataFrame([[4, 3, 1, 1, 1, 0]], columns=names)
    db.load(frame.assign(text="otter", published_at="2021-03-01"), emotions=names)
    assert_close(db.trend().iloc[0, 3:], [0.4, 0.3, 0.1, 0.1, 0.1, 0, 0.98])
    assert_close(db.trend(stories=1)[["share", "votes"]], [[0.4, 10]])
    assert "margin 0.40, votes 0.30" in cli("explain", "otter", "--similar", "1").stdout


def test_no_dates(db):
    db.load(documents(("text", 1, 2, 3)), emotions=EMOTIONS)
    with pytest.raises(EmosqlError, match="--date"):
        db.trend()
