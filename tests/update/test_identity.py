"""A load neither replaces documents with different ones, nor stores the same ones again."""

import logging
import random
import unicodedata
from contextlib import suppress
from functools import partial
from pathlib import Path

import duckdb
import pandas as pd
import pytest
from support import corpus, emotions_of, rows, shared

from emosql import EmosqlError
from emosql.engine.duck import DuckDB
from emosql.engine.scope import Scope
from emosql.update import identity

VOTES = "angry,sad"
MONDAY = "n,url,text,angry,sad\n1,u1,Tax scandal widens,9,1\n2,u2,Puppy saved from well,0,9\n"
TUESDAY = "n,url,text,angry,sad\n1,u3,Flood kills three,1,9\n2,u4,Bus fares rise again,8,1\n"


def saved(name, content):
    Path(name).write_text(content, encoding="utf-8")
    return name


def count(db):
    return len(db.query("from documents"))


def feed(numbers, day=1):
    def headline(number):
        return " ".join(f"w{word}" for word in random.Random(number).sample(range(5000), 7))

    return pd.DataFrame(
        {"id": number, "text": headline(number), "angry": 20 + number % 7, "sad": 3}
        for number in numbers
    ).assign(published_at=f"2021-03-{day:02}")


def test_two_files_that_each_number_their_rows(db):
    files = saved("a.csv", MONDAY), saved("b.csv", TUESDAY)
    shown = r'b\.csv, row 2: the id "1" is on "Flood kills three", and also on "Tax scandal widens"'
    advice = r'2 documents.*--id "url".*--force.*Nothing was loaded'
    with pytest.raises(EmosqlError, match=rf"{shown} in a\.csv, row 2.*{advice}"):
        db.load(files, id="n", emotions=VOTES)
    db.load("a.csv", id="n", emotions=VOTES)
    with pytest.raises(EmosqlError, match=f"{shown} in the database.*{advice}"):
        db.load("b.csv")
    assert db.load("b.csv", force=True).replaced == 2


def test_a_late_id_that_would_delete_stories(db):
    db.load(saved("a.csv", MONDAY), saved("b.csv", TUESDAY), emotions=VOTES)
    with pytest.raises(EmosqlError, match=r'"n" does not identify.*delete 2 documents.*--force'):
        db.load("b.csv", id="n")
    assert (db.load("b.csv", id="url").unchanged, count(db)) == (2, 4)


@pytest.mark.parametrize("others", [0, 300])
def test_ids_that_a_spreadsheet_rounded(db, others):
    frame = feed(range(3 + others)).astype({"id": str})
    frame.loc[:2, "id"] = "1.5E+18"
    with pytest.raises(EmosqlError, match=r'"1\.5E\+18".*2 documents.*rounded the ids'):
        db.load(frame, id="id", emotions=VOTES)


@pytest.mark.parametrize(
    ("stored", "loaded"), [(2, 200), (200, 2), (2500, 2500)], ids=["few", "many", "sampled"]
)
def test_other_stories_under_the_same_ids_whatever_the_sizes(db, stored, loaded):
    db.load(feed(range(stored)), id="id", emotions=VOTES)
    with pytest.raises(EmosqlError, match=f"replace (about )?{min(stored, loaded):,} documents"):
        db.load(feed(range(9000, 9000 + loaded)).assign(id=range(loaded)))


def test_a_template_or_a_new_order_does_not_hide_other_stories(db):
    def posts(*topics):
        texts = [f"Read the full story on our site: {topic}" for topic in topics]
        return feed(range(len(texts))).assign(text=texts)

    db.load(posts("tax", "puppy", "flood"), id="id", emotions=VOTES)
    for later in (posts("fares", "otter", "storm"), posts("flood", "tax", "puppy")):
        with pytest.raises(EmosqlError, match="with different ones"):
            db.load(later)


@pytest.mark.parametrize("name", ["facebook", "naver", "semeval", "sina", "weibo"])
def test_real_texts_are_told_from_their_edits(db, name):
    frame = pd.read_parquet(corpus(name, "test")).head(80)
    first = frame.head(40)
    db.load(first, id="id", emotions=emotions_of(name), tokenizer="whitespace")
    with pytest.raises(EmosqlError, match=r"replace (3\d|40) documents"):
        db.load(first.assign(text=frame.text.tail(40).to_numpy()))
    edited = [f"UPDATE: {text[: len(text) * 4 // 5]}" for text in first.text]
    assert db.load(first.assign(text=edited)).replaced == 40


def test_edited_headlines_pass(db):
    db.load(feed(range(2)), id="id", emotions=VOTES)
    assert db.load(feed([0]).assign(text="Nothing like it")).replaced == 1
    db.load(feed(range(2, 60)))
    today = feed(range(40, 100))
    today.loc[:3, "text"] = ["Wholly new", "Other words", "Rewritten", "Changed again"]
    today.loc[4:15, "text"] += " (updated)"
    assert db.load(today).replaced == 16


@pytest.mark.parametrize("at_once", [False, True])
@pytest.mark.parametrize(
    "later",
    [
        "url,text,angry,sad,scraped\nu1,Tax scandal,9,1,tue\nu2,Puppy saved,0,9,tue\n",
        "url,text,angry,sad,scraped\nu1,Tax scandal,19,1,mon\nu2,Puppy saved,0,19,mon\n",
        "url,text,angry,sad\nu1,Tax scandal,9,1\nu2,Puppy saved,0,9\n",
        "url,text,angry,sad,published_at\nu1,Tax scandal,9,1,2021-03-04\nu2,Puppy saved,0,9,2021-03-04\n",
    ],
)
def test_the_same_texts_without_an_id(db, later, at_once):
    first = "url,text,angry,sad,scraped\nu1,Tax scandal,9,1,mon\nu2,Puppy saved,0,9,mon\n"
    files = [saved("a.csv", first), saved("b.csv", later)]
    if not at_once:
        db.load(files.pop(0), emotions=VOTES)
    message = r'b\.csv, row 2: "Tax scandal" is already in .*2 texts again.*--id "url".*--force'
    with pytest.raises(EmosqlError, match=message):
        db.load(files, emotions=VOTES)
    db.load(files, emotions=VOTES, id="url")
    assert count(db) == 2


def test_ids_spelled_another_way(db):
    db.load(saved("a.csv", MONDAY), id="n", emotions=VOTES)
    saved("b.csv", MONDAY.replace("\n1,", "\n01,").replace("\n2,", "\n02,"))
    for files in (["b.csv"], ["a.csv", "b.csv"]):
        with pytest.raises(EmosqlError, match="already in the database, under another id"):
            db.load(files)
    assert db.load("b.csv", force=True).added == 2


def test_ids_as_pandas_writes_them_do_not_double(db):
    db.load(saved("a.csv", MONDAY), id="n", emotions=VOTES)
    with suppress(EmosqlError):
        db.load(saved("b.csv", MONDAY.replace("\n1,", "\n1.0,").replace("\n2,", "\n2.0,")))
    assert count(db) == 2


def test_a_whole_scrape_that_comes_again_under_another_date(db):
    db.load(feed(range(20)), emotions=VOTES)
    with pytest.raises(EmosqlError, match="18 texts again"):
        db.load(feed(range(2, 22), day=2))


def test_a_crawl_of_a_file_a_post_that_comes_again(db):
    posts = feed(range(8)).drop(columns="id")
    db.load(posts, emotions=VOTES)
    with pytest.raises(EmosqlError, match="8 texts again"):
        db.load([posts[n : n + 1].assign(sad=50) for n in range(8)])


@pytest.mark.parametrize("id", ["id", None])
@pytest.mark.parametrize("dated", [False, True])
def test_stock_phrases_that_come_back_pass(db, id, dated):
    for day in (1, 2, 3):
        today = feed(range(100 * day, 100 * day + 30), day)
        today.loc[:11, "text"] = ["Good morning!", "Watch live", "Your daily briefing"] * 4
        today = today if dated else today.drop(columns="published_at")
        assert db.load(today, id=id, emotions=VOTES).added == 30


def test_identical_labelled_rows_in_two_files_are_two(db):
    saved("a.csv", "text,mood\nlol,joy\nugh,anger\n")
    saved("b.csv", "text,mood\nlol,joy\n")
    assert db.load("a.csv", "b.csv", label="mood").added == 3
    assert db.load(saved("both.csv", "text,mood\nlol,joy\nugh,anger\nlol,joy\n")).unchanged == 3
    assert db.load("a.csv", "a.csv", "b.csv").unchanged == 3


@pytest.mark.parametrize("overlap", [1, 10, 40])
def test_what_exports_share_is_stored_once(db, overlap):
    exports = feed(range(40)), feed(range(40 - overlap, 80 - overlap))
    account = db.load(exports, emotions=VOTES)
    assert (account.added, account.repeated) == (80 - overlap, overlap)


def test_hashed_ids_are_those_of_the_first_release(db):
    db.load(saved("a.csv", MONDAY + MONDAY.splitlines()[1]), emotions=VOTES)
    assert rows(db, "select id from documents order by id") == [
        ("81b1d16f525cd30c",),
        ("81b1d16f525cd30c-2",),
        ("a3869d70bcfc1f64",),
    ]


def test_a_real_feed_month_by_month_passes(db):
    posts = pd.read_csv(shared("raw", "facebook", "msnbc_facebook_statuses.csv"))
    for _, month in posts.groupby(posts.status_published.str[:7]):
        db.load(month, text="link_name", id="status_id", emotions="num_wows,num_sads")
    assert count(db) == 3526


def test_words_are_compared_only_when_in_doubt(db, caplog):
    caplog.set_level(logging.DEBUG, "emosql.sql")
    db.load(feed(range(50)), id="id", emotions=VOTES)
    db.load(feed(range(45, 60)).assign(sad=9))
    assert "different_texts" not in caplog.text
    db.load(feed(range(20)).assign(text=lambda frame: frame.text + "!"))
    assert "different_texts" in caplog.text


def test_the_first_rule_on_hashes_alone():
    def check(hashes):
        cells = f"select unnest({hashes}) as text_hash, unnest(range(4)) as row_id"
        input_rows = (
            f"(select *, row_id // 2 as file_id, (row_id % 2)::varchar as id from ({cells}))"
        )
        scope = Scope(DuckDB(duckdb.connect())).bind(input_rows=input_rows)
        identity.refuse_changed_texts(scope, ["a", "b"])

    check([1, 2, 1, 3])
    with pytest.raises(EmosqlError, match=r'b: the id "0".*drop 2 texts.*--force'):
        check([1, 2, 3, 4])


def test_other_stories_whose_text_has_another_name(db):
    db.load(saved("a.csv", MONDAY), id="n", emotions=VOTES)
    renamed = saved("b.csv", TUESDAY.replace("text", "headline"))
    with pytest.raises(EmosqlError, match=r'--text "headline".*--force'):
        db.load(renamed)
    with pytest.raises(EmosqlError, match="replace 2 documents with different ones"):
        db.load(renamed, text="headline")
    assert db.load(saved("c.csv", "n,desk,angry,sad\n1,Home news,1,1\n2,Home news,2,2\n")).replaced
    assert db.load(renamed, force=True).replaced == 2


@pytest.mark.parametrize(
    "resave", [lambda text: text.replace("\n", "\r\n"), partial(unicodedata.normalize, "NFD")]
)
def test_a_file_that_another_program_has_saved_again(db, resave):
    content = 'text,angry,sad\n"café\nferme",1,2\n"물가\n상승",3,4\n'
    db.load(saved("a.csv", content), emotions=VOTES)
    with pytest.raises(EmosqlError, match="store 2 texts again"):
        db.load(saved("b.csv", resave(content)))
