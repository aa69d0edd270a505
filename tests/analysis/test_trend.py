from pathlib import Path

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


@pytest.mark.parametrize(
    ("name", "start"), [("t.png", b"\x89PNG"), ("t.svg", b"<svg"), ("t.html", b"<!doc")]
)
def test_plots(awkward, name, start):
    assert "█" in cli("trend", "--plot", name).stdout
    drawn = Path(name).read_bytes()
    assert drawn.startswith(start)
    assert b"</script>" not in drawn


def test_no_dates(db):
    db.load(documents(("text", 1, 2, 3)), emotions=EMOTIONS)
    with pytest.raises(EmosqlError, match="--date"):
        db.trend()
