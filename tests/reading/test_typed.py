"""Parquet, DataFrames and workbooks give the values that their writers meant."""

from datetime import datetime

import openpyxl
import pandas as pd
import pytest
import xlsxwriter
from files import parsed, saved, workbook
from support import cli, rows

from emosql import EmosqlError

VOTES = {"angry": 1, "sad": 2}


def test_parquet_strings_that_are_not_marked_as_text():
    pd.DataFrame({"text": ["홍수".encode()], "image": [b"\xff"], **VOTES}).to_parquet("in.parquet")
    assert parsed("in.parquet", columns="text") == [("홍수",)]
    pd.DataFrame({"text": ["홍수".encode("cp949")], **VOTES}).to_parquet("in.parquet")
    with pytest.raises(EmosqlError, match='row 1: column "text" holds bytes'):
        parsed("in.parquet")


def test_nothing_stored_depends_on_the_machines_zone(db, monkeypatch):
    moment = pd.Timestamp("2021-03-04 23:00", tz="UTC")
    pd.DataFrame([{"text": "a", "seen": moment, "log": [moment], **VOTES}]).to_parquet("in.parquet")
    for zone in ("UTC", "Asia/Seoul"):
        monkeypatch.setenv("TZ", zone)
        cli("load", "in.parquet", "--emotions", "angry,sad")
    db.connection.execute("set TimeZone = 'America/Chicago'")
    db.load(query="from 'in.parquet'")
    assert rows(db, "select seen, current_setting('TimeZone') from documents") == [
        ("2021-03-04 23:00:00+00", "America/Chicago")
    ]


def test_one_odd_value_in_an_object_column():
    frame = pd.DataFrame({"id": range(5000), "text": "a", **VOTES}).astype(object)
    frame.loc[4321, ["id", "angry", "sad"]] = ["007", 2.6, 2**40]
    before = frame.copy()
    assert parsed(frame)[4320:4322] == [("4320", "a", 1, 2), ("007", "a", 2.6, 2**40)]
    pd.testing.assert_frame_equal(frame, before)


def test_an_index_and_dtypes_that_duckdb_lacks():
    frame = pd.DataFrame({"id": ["x", "y"], "text": "a", **VOTES}).set_index("id")
    frame["month"] = pd.period_range("2021-03", periods=2, freq="M")
    frame["bin"] = pd.cut([1, 9], [0, 5, 10])
    assert parsed(frame, columns="id, other_0, other_1") == [
        ("x", "2021-03", "(0, 5]"),
        ("y", "2021-04", "(5, 10]"),
    ]


def test_formulas_with_no_stored_value():
    header = ["text", "angry", "sad", "total"]
    assert parsed(workbook(data=[header, ["a", 1, 2, "=B2+C2"]])) == [(None, "a", 1, 2)]
    with pytest.raises(EmosqlError, match='row 2: the formula in column "sad" has no stored value'):
        parsed(workbook(notes=[["=1"]], data=[header, ["a", 1, "=B2*2"]]))
    for name, value in (("stored.xlsx", 2), ("placeholder.xlsx", 0)):
        with xlsxwriter.Workbook(name) as book:
            sheet = book.add_worksheet()
            sheet.write_row(0, 0, header)
            sheet.write_row(1, 0, ["a", 1])
            sheet.write_formula("C2", "=B2*2", None, value)
    assert parsed("stored.xlsx") == [(None, "a", 1, 2)]
    with pytest.raises(EmosqlError, match="no stored value"):
        parsed("placeholder.xlsx")


def test_a_merged_cell_counts_in_each_of_its_rows():
    day = datetime(2021, 3, 4)
    table = [["published_at", "text", "angry", "sad"], [day, "a", 1, 2], [None, "b", 1, 2], []]
    book = openpyxl.load_workbook(workbook(data=[*table, [None, "c", 1, 2]]))
    book["data"].merge_cells("A2:A4")
    book.save("in.xlsx")
    assert parsed("in.xlsx", columns="text, published_at") == [("a", day), ("b", day), ("c", None)]


def types(db, view):
    return dict(rows(db, f"select column_name, column_type from (describe {view})"))


def test_a_number_column_stays_one_until_a_load_says_otherwise(db, caplog):
    header = "text,angry,sad,likes,score,country\n"
    db.load(saved(header + "a,1,0,9,0.5,NA\nb,0,1,100,NaN,US\n"), emotions="angry,sad")
    db.predict(saved("text,likes,score\na,n/a,high\n"), save="x")
    db.load(saved(header + "c,1,1,n/a,,\n"))
    db.load(pd.DataFrame({"text": ["e"], "likes": "N/A", **VOTES}))
    assert rows(db, "select max(likes), count(likes), max(score), min(country) from documents") == [
        (100, 2, 0.5, "NA")
    ]
    assert rows(db, "select likes, score from predictions") == [(None, "high")]
    assert "is now" not in caplog.text
    db.load(saved(header + "d,1,1,lots,,\n"))
    assert '"likes" of documents was BIGINT and is now VARCHAR' in caplog.text


@pytest.mark.parametrize("way", ["corrected", "removed"])
def test_a_column_is_a_number_again_once_its_odd_value_has_gone(db, caplog, way):
    header = "id,text,angry,sad,likes\n"
    posts = saved(header + "1,a,1,0,9\n2,b,0,1,100\n3,c,1,1,many\n")
    codes = pd.DataFrame({"id": [4], "text": ["d"], "code": ["12"], **VOTES})
    db.load(posts, codes, id="id", emotions="angry,sad")
    db.remove("3") if way == "removed" else db.load(saved(header + "3,c,1,1,5\n"))
    assert rows(db, "select max(likes), max(code) from documents") == [(100, "12")]
    assert '"likes" of documents was VARCHAR and is now BIGINT' in caplog.text


def test_a_fraction_is_text_if_its_last_zero_tells_it_apart(db):
    header = "text,angry,sad,version,price,later,rate\n"
    db.load(saved(header + "a,1,0,1.10,9.50,1.1,2.0\nb,0,1,1.1,3.25,,2.25\n"), emotions="angry,sad")
    db.load(saved(header + "c,1,0,,1.10,1.10,\n"))
    db.load(pd.DataFrame({"text": ["d", "e"], "rate": [1.125, 1.5], **VOTES}))
    found = types(db, "documents")
    assert [found[name] for name in ("version", "later", "price", "rate")] == [
        "VARCHAR", "VARCHAR", "DOUBLE", "DOUBLE",
    ]  # fmt: skip


def test_the_columns_in_the_names_of_a_partitioned_folder(db):
    posts = pd.DataFrame(
        {
            "text": ["a", "b"],
            **VOTES,
            "page": ["Fox/Friends 뉴스", None],
            "published_at": pd.to_datetime(["2021-03-04 13:19", "2021-03-05 00:00"]),
        }
    )
    posts.to_parquet("posts", partition_cols=["page", "published_at"])
    db.load("posts", emotions="angry,sad")
    assert db.load(posts).unchanged == 2
