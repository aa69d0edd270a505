"""Which column holds what, when the flags are left to the database."""

from pathlib import Path

import pandas as pd
import pytest
from support import EMOTIONS, documents, rows

from emosql import EmosqlError
from emosql.reading import roles
from emosql.store.settings import Layout, Settings

FIRST = documents(("tax scandal", 9, 1, 0), ("puppy saved", 0, 1, 9))


@pytest.mark.parametrize("id", ["id", None])
def test_a_body_does_not_take_the_place_of_the_remembered_title(db, id):
    db.load(FIRST.rename(columns={"text": "title"}), text="title", id=id, emotions=EMOTIONS)
    with pytest.raises(EmosqlError, match=r'no column "title".*--text'):
        db.load(FIRST.assign(headline=FIRST.text, text=["tax scandal body", "puppy saved body"]))
    assert db.predict(FIRST).dominant.tolist() == ["angry", "happy"]


def test_half_of_a_joined_text_is_no_update(db):
    db.load(FIRST.assign(title="News", body=FIRST.text).drop(columns="text"),
            text=["title", "body"], id="id", emotions=EMOTIONS)  # fmt: skip
    with pytest.raises(EmosqlError, match='no column "body"'):
        db.load(FIRST.rename(columns={"text": "title"}))


def test_remembered_name_groups_apply_to_every_verb(db):
    FIRST.to_csv("cnn_2021-03-04.csv", index=False)
    FIRST.assign(text=["tax rise", "puppy found"]).to_csv("bbc_2021-03-05.csv", index=False)
    pattern = r"(?P<page>[a-z]+)_(?P<day>[\d-]+)\.csv"
    db.load("cnn_2021-03-04.csv", emotions=EMOTIONS, from_name=pattern, date="day")
    db.predict("bbc_2021-03-05.csv", save="x")
    assert rows(db, "select distinct page, day(published_at) from predictions") == [("bbc", 5)]
    assert set(db.evaluate("bbc_2021-03-05.csv", by="page").page.dropna()) >= {"bbc"}


@pytest.mark.parametrize(
    ("needs", "given", "is_optional"),
    [(roles.SCORING, None, True), (roles.TESTING, "(?P<a>.)", False), (roles.LOADING, None, False)],
)
def test_only_a_remembered_pattern_may_go_unmatched(needs, given, is_optional):
    settings = Settings(EMOTIONS, layout=Layout(votes=EMOTIONS, from_name="(?P<b>.)"))
    _, request = roles.resolve(settings, roles.Columns(from_name=given), needs)
    assert (request.from_name, request.name_is_optional) == (given or "(?P<b>.)", is_optional)


def test_a_remembered_lack_of_a_header_applies_to_predict(db):
    FIRST.to_csv("a.csv", index=False, header=False)
    db.load("a.csv", no_header=True, text="1", emotions="angry=2,sad=3,happy=4")
    assert db.predict("a.csv").dominant.tolist() == ["angry", "happy"]
    Path("named.csv").write_text("title\npuppy\n")
    assert db.predict("named.csv", text="title").dominant.tolist() == ["happy"]


@pytest.mark.parametrize("kind", [pd.Index, pd.Series, lambda names: pd.Index(names).to_numpy()])
def test_names_as_pandas_holds_them(db, kind):
    frame = FIRST.assign(lead="news", page="cnn")
    db.load(frame, text=kind(["text", "lead"]), emotions=kind(EMOTIONS))
    scored = db.predict(frame, text=kind(["text", "lead"]), keep=kind(["page", "lead"]))
    assert scored[["dominant", "page"]].to_numpy().tolist() == [["angry", "cnn"], ["happy", "cnn"]]
