"""Files as people save them give the clean file's result, or a message that names the cause."""

import csv
import gzip
import io
import json
import random
from datetime import datetime
from pathlib import Path

import pandas as pd
import pytest
from files import parsed, saved, workbook, written
from support import EMOTIONS, cli, rows

from emosql import EmosqlError
from emosql.reading import delimited

HEADER = "id,text,angry,sad\n"
BODY = '007,"Café, ""shut""\nagain",2403,0\n2,Flood,3,40\n'
CLEAN = HEADER + BODY
EXPECTED = [("007", 'Café, "shut"\nagain', 2403, 0), ("2", "Flood", 3, 40)]
TABLE = [["id", "text", "angry", "sad"], *map(list, EXPECTED)]
RECORDS = [dict(zip(TABLE[0], row, strict=True)) for row in EXPECTED]
LINES = "\n".join(map(json.dumps, RECORDS))


UNTIDY = {
    "clean.csv": CLEAN,
    "bom.csv": "\ufeff" + CLEAN,
    "bom and quotes.csv": "\ufeff" + written(TABLE, quoting=csv.QUOTE_ALL),
    "crlf.csv": written(TABLE),
    "cr.csv": written(TABLE, lineterminator="\r", quoting=csv.QUOTE_NONNUMERIC),
    "mixed ends.csv": HEADER.replace("\n", "\r\n") + BODY,
    "no last end.csv": CLEAN.rstrip(),
    "empty rows.csv": HEADER + "\n,,,\n   \n" + BODY + ",,,\n\n",
    "title.csv": "Reactions, March\n\n" + CLEAN,
    "wide title.csv": "Reactions,,,\n,,votes,votes\n" + CLEAN,
    "excel hint.csv": "sep=;\n" + written(TABLE, delimiter=";"),
    "header case.csv": " ID ,Text,ANGRY , Sad\n" + BODY,
    "reversed.csv": written([row[::-1] for row in TABLE]),
    "semicolons.csv": written(TABLE, delimiter=";"),
    "pipes.txt": written(TABLE, delimiter="|"),
    "tabs.csv": written(TABLE, delimiter="\t"),
    "tabs.TSV": written(TABLE, delimiter="\t"),
    "spaced.csv": CLEAN.replace("007,", "007, ").replace(",Flood,3", ", Flood , 3"),
    "trailing separator.csv": written([[*row, ""] for row in TABLE]),
    "trailing in rows.csv": HEADER + written([[*row, ""] for row in TABLE[1:]]),
    "thousands.csv": CLEAN.replace("2403,0", '"2,403",0.0'),
    "spaced thousands.csv": CLEAN.replace("2403,0", "2\u00a0403,"),
    "exponent.csv": CLEAN.replace("2403", "2.403E+03"),
    "short votes.csv": CLEAN.replace("2403,0", "2.403K,None"),
    "header again.csv": CLEAN.replace("2,Flood", HEADER + "2,Flood"),
    "marked header again.csv": CLEAN.replace("2,Flood", '\ufeff"ID",Text,Angry,Sad\n2,Flood'),
    "title and header again.csv": "Reactions\n" + CLEAN.replace("2,Flood", HEADER + "2,Flood"),
    "wrapped.json": json.dumps({"id": 5, "tags": [], "users": [{"id": 1}], "messages": RECORDS}),
    "wrapped twice.json": "\ufeff" + json.dumps({"data": {"posts": RECORDS}}, indent=1),
    "keyed.json": json.dumps({r["id"]: {k: r[k] for k in TABLE[0][1:]} for r in RECORDS}),
    "keyed with ids.json": json.dumps(dict(enumerate(RECORDS))),
    "zipped.csv.gz": gzip.compress(CLEAN.encode()),
    "day=1 [copy]/it's *.csv": CLEAN,
    "lines.jsonl": LINES,
    "bom.jsonl": "\ufeff" + LINES.replace("\n", "\r\n\r\n"),
    "zipped.jsonl.gz": gzip.compress(LINES.encode()),
    "array.json": json.dumps(RECORDS, indent=2, ensure_ascii=False),
    "strings.jsonl": LINES.replace("2403", '"2,403"')
    .replace('"sad": 0', '"sad": null')
    .replace('"2"', "2"),
}


@pytest.mark.parametrize("name", UNTIDY)
def test_untidy_files(name):
    assert parsed(saved(UNTIDY[name], name)) == EXPECTED


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
@pytest.mark.parametrize("name", ["clean.csv", "array.json"])
def test_encodings_are_named_and_never_guessed(name, encoding):
    file = saved(UNTIDY[name].encode(encoding), name)
    with pytest.raises(EmosqlError, match=f"{name} is not UTF-8.*--encoding"):
        parsed(file)
    assert parsed(file, encoding=encoding) == EXPECTED


def test_a_bad_byte_far_into_a_file_names_the_flag():
    with pytest.raises(EmosqlError, match="--encoding"):
        parsed(saved(HEADER.encode() + b"1,fine,1,1\n" * 9000 + b"2,caf\xe9,1,1\n"))


def test_workbooks():
    offset = [["Reactions"], [], *([None, *row] for row in TABLE)]
    assert parsed(workbook(notes=[["read me"]], data=offset)) == EXPECTED
    dated = [
        ["id", "text", "angry", "sad", "published_at"],
        [7, 12, 1.125, "1,200", datetime(2021, 3, 4, 13, 19)],
    ]
    assert parsed(workbook(data=dated), columns="id, text, votes_1, votes_2, published_at") == [
        ("7", "12", 1.125, 1200, datetime(2021, 3, 4, 13, 19))
    ]
    both = workbook(march=TABLE[:2], april=TABLE)
    assert parsed(both, sheet="april") == EXPECTED
    with pytest.raises(EmosqlError, match=r'"march", "april".*--sheet'):
        parsed(both)
    with pytest.raises(EmosqlError, match='no sheet "may"'):
        parsed(both, sheet="may")
    with pytest.raises(EmosqlError, match='row 4: "#N/A" in column "angry"'):
        parsed(workbook(data=[*TABLE, ["3", "Lookup", "#N/A", 1]]))


def test_typed_input():
    frame = pd.DataFrame(
        {"id": [7.0, 8.0], "text": ["a", None], "angry": [1.125, None], "sad": [1, 2]}
    )
    frame.to_parquet("in.parquet")
    expected = [("7", "a", 1.125, 1), ("8", None, 0, 2)]
    assert parsed(frame) == parsed("in.parquet") == expected
    assert parsed(query="from 'in.parquet';\n") == expected


def test_globs_and_folders_merge_files_by_column_name():
    saved(UNTIDY["reversed.csv"], "crawl/a.csv")
    saved(HEADER, "crawl/b.csv")
    saved(LINES, "crawl/c.jsonl")
    saved("[]", "crawl/d.json")
    assert parsed("crawl/*") == parsed("crawl") == EXPECTED * 2


def test_a_folder_skips_marker_files_but_no_data():
    for name, content in {"_export.csv": CLEAN, "_SUCCESS": "", "~$open.xlsx": "lock"}.items():
        saved(content, f"crawl/{name}")
    assert parsed("crawl") == EXPECTED


def test_a_folder_skips_sparks_unfinished_parts():
    for name in ("out/part-0.csv", "out/_temporary/0/part-1.csv"):
        saved(CLEAN, name)
    assert parsed("out") == parsed("out/**/*.csv") == parsed("out/_temporary") == EXPECTED


def test_a_stray_quote_in_a_tsv_swallows_no_rows():
    file = saved('text\tangry\tsad\n"Otter pup\t0\t9\nBus fares\t8\t1\nIt is 12"\t1\t1\n', "in.tsv")
    assert parsed(file, columns="text") == [('"Otter pup',), ("Bus fares",), ('It is 12"',)]
    file = saved('null\t1\t2\n"\t3\t4\nNA\t5\t6\n', "in.txt")
    numbered = {"text": "1", "votes": ["2", "3"], "no_header": True}
    assert parsed(file, columns="text", **numbered) == [("null",), ('"',), ("NA",)]
    file = saved(written([TABLE[0], [1, "a\tb\nc", 1, 2]], delimiter="\t"), "in.tsv")
    assert parsed(file, columns="text") == [("a\tb\nc",)]


def test_votes_as_sites_show_them():
    votes = {"1.3K": 1300, "2M": 2e6, "1.2万": 12000, "1.2만": 12000, "4.1 k": 4100, "1,200": 1200}
    votes |= dict.fromkeys(["None", "NA", "null", "N/A"], 0)
    file = saved(written([TABLE[0], *([cell, cell, cell, 1] for cell in votes)]))
    assert parsed(file, columns="id, text, votes_1") == [(c, c, n) for c, n in votes.items()]
    assert parsed(saved("text;angry;sad\nx;1,3K;1\n"), columns="votes_1", decimal=",") == [(1300,)]


def test_a_document_is_not_taken_for_the_header(sample):
    sample.load(saved("id,title,angry,sad,touched,amused,afraid\nx,tax,1,0,0,0,0\n"), text="title")
    rows = "tax scandal,photo,en\npuppy dies,text,id\ntax again,link,en\n"
    assert len(sample.predict(saved("title,type,lang\n" + rows))) == 3
    with pytest.raises(EmosqlError, match='no column "title"'):
        sample.predict(saved("headline,type,lang\n" + rows))


def test_predict_hints_at_what_was_meant(sample, caplog):
    for headline in ("Tax scandal deepens.", "a long headline " * 30):
        with pytest.raises(EmosqlError, match="emosql explain"):
            sample.predict(headline)
    assert len(sample.predict(saved("tax scandal\npuppy dies\n", "drafts.txt"))) == 1
    assert "--lines" in caplog.text


def test_quotes_in_an_unquoted_tsv_are_text():
    file = saved('text\tangry\tsad\n"No" he said\t1\t2\n"open\t3\t4\n', "in.tsv")
    assert parsed(file, columns="text") == [('"No" he said',), ('"open',)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN + "\n3,x,many,1\n", 'in.csv, row 5: "many" in column "angry" is not a vote count'),
        (CLEAN + "3,x,1,-1\n", 'row 4: "-1" in column "sad"'),
        (CLEAN + "3,x,NaN,1\n", '"NaN" in column "angry"'),
        (CLEAN + "3,x,1,1K\n4,y,OK,1\n", 'row 5: "OK" in column "angry"'),
        (CLEAN + '3,x,"1,3K",1\n', '"1,3K".*--decimal ,'),
        (CLEAN + "3,x,inf,1\n", '"inf" in column "angry"'),
        (CLEAN + "3,x,1e99,1\n", '"1e99" in column "angry"'),
        (CLEAN + '3,x,"1,5",1\n', "--decimal ,"),
        (CLEAN + "3,x,1.203,1\n", "could be 1203 votes or a fraction.*--decimal"),
        (CLEAN + "3,a, b,1,1\n", "row 4: 5 cells, where the table has 4 columns"),
        (CLEAN + "3,cut off", "row 4: 2 cells"),
        (CLEAN + '3,"never closed,1,1\n4,swallowed,1,1\n', "row 4: a quote is not closed"),
        (CLEAN + ",Total,2406,40\n", "row 4: this row only totals"),
        (CLEAN + "Sum,,2406,40\n", "row 4: this row only totals"),
        ("id,title,angry,sad\n" + BODY, 'no column "text". It has "id", "title".*--text'),
        ("text,text,angry,sad\n" + BODY, 'two columns called "text"'),
        ("", "in.csv is empty"),
        pytest.param(
            CLEAN + f"3,{'x' * (10 * 2**20 + 1)},1,1\n", "row 4: .*limit of 10 MB", id="long"
        ),
    ],
)
def test_refusals(content, message):
    with pytest.raises(EmosqlError, match=message):
        parsed(saved(content))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("in.jsonl", LINES + '\n{"id": 3, "te', "in.jsonl is not valid JSON"),
        (
            "in.jsonl",
            LINES + '\n{"text": "x", "angry": [1]}',
            'record 3: "\\[1]" in column "angry"',
        ),
        ("in.csv.gz", gzip.compress(CLEAN.encode())[:-12], "in.csv.gz"),
        ("in.csv.gz", gzip.compress(HEADER.encode() + b"1,a,1,1\n" * 99_999)[:-40], "in.csv.gz"),
        ("in.parquet", "not parquet", "Could not read in.parquet"),
        ("in.xlsx", "not a workbook", "not a readable spreadsheet"),
    ],
    ids=["cut json", "nested vote", "cut gzip", "long cut gzip", "parquet", "xlsx"],
)
def test_broken_files(name, content, message):
    with pytest.raises(EmosqlError, match=message):
        parsed(saved(content, name))


@pytest.mark.parametrize("last", ["short", "a,\n" * 1_000_000 + "a"], ids=["short", "long"])
def test_the_larger_buffers_of_a_large_file_lose_no_row(monkeypatch, last):
    monkeypatch.setattr(delimited, "BUFFERS_PER_FILE", 3)
    texts = [*(f'{number},"said",1,1\n' * 100 + "end" for number in range(8000)), last]
    file = saved(written([TABLE[0], *([number, text, 1, 1] for number, text in enumerate(texts))]))
    assert Path(file).stat().st_size > 3 * delimited.BUFFER_STEP
    assert parsed(file, columns="text") == [(text,) for text in texts]


@pytest.mark.parametrize("megabytes", [1.5, 5, 9.9])
def test_long_documents_below_the_limit(megabytes):
    line = "a" * int(megabytes * 2**20)
    assert parsed(saved(f"{CLEAN}3,{line},1,1\n"), columns="strlen(text)")[2:] == [(len(line),)]
    text = "a,\n" * int(megabytes * 2**20 / 3) + "a"
    file = saved(written([*TABLE, ["3", text, 1, 1], ["4", "last", 1, 1]]))
    assert parsed(file, columns="strlen(text)")[2:] == [(len(text),), (4,)]


def test_the_decimal_mark():
    european = saved("text;angry;sad\nx;1.203;2,5\n")
    assert parsed(european, columns="votes_1, votes_2", decimal=",") == [(1203, 2.5)]
    settled = saved("text,angry,sad\nx,1.203,2.5\n")
    assert parsed(settled, columns="votes_1, votes_2") == [(1.203, 2.5)]


def dates(*spellings, **options):
    file = saved(
        written(
            [
                ["text", "angry", "sad", "published_at"],
                *(["x", 1, n, s] for n, s in enumerate(spellings)),
            ]
        )
    )
    return [moment and str(moment) for (moment,) in parsed(file, columns="published_at", **options)]


def test_date_spellings():
    expected = {
        "2021-03-04 13:19:00": [
            "2021-03-04T13:19:00", "2021-03-04 13:19", "2021/3/4 1:19 PM", "2021.03.04. 오후 1:19",
            "2021年3月4日 13时19分", "2021年03月04日下午1:19", "2021년 3월 4일 (목) 오후 1시 19분",
            "2021-03-04T22:19:00+09:00", "2021-03-04T13:19:00.000Z", "2021-03-04 08:49:00-0430",
            "Thu, 04 Mar 2021 13:19:00 GMT", "Thu Mar 04 13:19:00 +0000 2021", "202103041319",
            "2021-03-04 08:19:00 EST", "2021-03-04 05:19 PST", "4 Mar 2021 3:19 PM CEST", "2021-03-04 10:19:00 BRT",
            "Thu Mar 04 22:19:00 KST 2021", "Thu Mar 04 2021 18:49:00 GMT+0530 (IST)", "2021-03-04 13:19:00 UTC",
            "March 4th, 2021 at 1:19\u202fp.m.", "1614863940", "1614863940000", "44259.5548611",
        ],
        "2021-03-04 00:00:00": ["2021-03-04", "2021年3月4日", "20210304", "4 Mar 2021", "04-Mar-21", "44259"],
        "2021-03-04 00:05:00": ["2021.03.04. 오전 12:05"],
        "2021-03-04 12:05:00": ["2021.03.04. 오후 12:05"],
        "2021-03-04 13:00:00": ["2021030413"],
        "2022-06-02 02:30:00": ["2022-06-01 22:30:00 EDT"],
        None: ["", "NaT", "null", "NA"],
    }  # fmt: skip
    wanted = {spelling: moment for moment, spellings in expected.items() for spelling in spellings}
    assert dict(zip(wanted, dates(*wanted), strict=True)) == wanted


def test_a_named_zone_settles_only_the_times_that_leave_theirs_open():
    local = ["2021-03-04 18:49:00 IST", "2021-03-04 18:49:00", "202103041849"]
    fixed = ["2021-03-04T13:19Z", "2021-03-04 22:19 KST", "1614863940", "1614863940000"]
    assert set(dates(*local, *fixed, time_zone="Asia/Kolkata")) == {"2021-03-04 13:19:00"}
    assert dates("2021-03-04", "4 Mar 2021", time_zone="Asia/Seoul") == ["2021-03-04 00:00:00"] * 2
    with pytest.raises(EmosqlError, match='--time-zone "IST" is unknown'):
        dates("2021-03-04", time_zone="IST")


def test_the_order_of_day_and_month():
    assert dates("03/04/2021", "13/04/2021")[0] == "2021-04-03 00:00:00"
    assert dates("03/04/2021 9:05", "4/13/2021")[0] == "2021-03-04 09:05:00"
    assert dates("04.04.2021") == ["2021-04-04 00:00:00"]
    assert dates("03/04/2021", date_order="dmy") == ["2021-04-03 00:00:00"]
    assert dates("21-03-04", date_order="ymd") == ["2021-03-04 00:00:00"]


@pytest.mark.parametrize(
    ("spellings", "message"),
    [
        (["03/04/2021"], 'row 2: "03/04/2021" in column "published_at" could be .*--date-order'),
        (["21-03-04"], "--date-order"),
        (["13/04/2021", "04/13/2021"], "does not fit the order"),
        (["2021-03-04", "yesterday"], 'row 3: "yesterday" .* is not a date'),
        (["2021-02-30"], "is not a date"),
        (["2021-03-04 25:61"], "is not a date"),
        (["2021-03-04 10:00 XYZ"], "is not a date"),
        (["2021-03-04 10:00 IST"], "several time zones.*--time-zone"),
        (["2021-03-04 10:00:00 CST"], "--time-zone"),
        (["2021133113"], "is not a date"),
        (["2103041319"], "is not a date"),
        (["210304131900"], "is not a date"),
    ],
)
def test_refused_dates(spellings, message):
    with pytest.raises(EmosqlError, match=message):
        dates(*spellings)


def test_the_quick_reader_never_disagrees_with_pythons():
    rng = random.Random(0)
    cells = [
        "x",
        "y z",
        '"q"',
        '"a,b"',
        '"l\nm"',
        '"l\r\nm"',
        '"a""b"',
        '5" x',
        '"Hi" he',
        ' "s,t"',
        '"open',
    ]
    for _ in range(80):
        ends = [rng.choice(["\n", "\r\n", "\r"])] * 6 + ["\n", "\r\n", "\n\n"]
        content = rng.choice(["text,angry,sad", 'text,"angry","sad\n"']) + "".join(
            f"{rng.choice(ends)}{rng.choice(cells)},1,{rng.choice(['2', '2', '2', '2,3'])}"
            for _ in range(2)
        )
        try:
            _, *records = filter(
                None,
                csv.reader(io.StringIO(content, newline=""), strict=True, skipinitialspace=True),
            )
        except csv.Error:
            records = [[]]
        if all(len(record) == 3 for record in records):
            assert parsed(saved(content), columns="text") == [(record[0],) for record in records]
        else:
            with pytest.raises(EmosqlError):
                parsed(saved(content))


def test_other_columns_are_merged_by_name_and_typed_without_loss(db):
    votes = "text,angry,sad,happy"
    db.load(saved(f"{votes},Shares,zip,score,id,\na,1,0,0,5,01234,1,x,\n"), emotions=EMOTIONS)
    db.load(saved(f"{votes},shares ,score,day\nb,1,0,0,7,1.5,2021-03-04\n"))
    assert rows(db, "select column_name, column_type from (describe documents)")[4:] == [
        ("Shares", "BIGINT"), ("zip", "VARCHAR"), ("score", "DOUBLE"), ("input_id", "VARCHAR"), ("day", "DATE"),
    ]  # fmt: skip
    db.load(saved(f"{votes},shares\nc,1,0,0,lots\n"))
    assert rows(db, "select shares, zip from documents order by text") == [
        ("5", "01234"),
        ("7", None),
        ("lots", None),
    ]


def test_labels(db):
    db.load(saved("text,mood\nyay,Joy\nboo,anger\nhooray,joy \nunsure,\n"), label="mood")
    assert list(db.info().emotions[0]) == ["anger", "Joy"]
    db.load(saved("text,mood\ngrr,ANGER\n"))
    assert rows(db, "select emotion, sum(votes) from ratings group by 1 order by 1") == [
        ("Joy", 2),
        ("anger", 2),
    ]
    assert db.evaluate(saved("text,mood\nyay yay,joy\n"), method="rtf").accuracy[0] == 1
    with pytest.raises(EmosqlError, match='row 2: the label "fear" is not one of'):
        db.load(saved("text,mood\neek,fear\n"))


def test_columns_from_file_names(db):
    pattern = r"(?P<page>[a-z]+)_(?P<day>[\d-]+)\.csv"
    saved(CLEAN, "crawl/cnn_2021-03-04.csv")
    db.load("crawl/*.csv", emotions="angry,sad", from_name=pattern, date="day")
    db.load(saved("A title\n" + CLEAN, "bbc_2021-03-05.csv"))
    assert rows(db, "select page, day(published_at), count(*) from documents group by all order by 1") == [
        ("bbc", 5, 2), ("cnn", 4, 2),
    ]  # fmt: skip
    with pytest.raises(EmosqlError, match=r"in\.csv does not match --from-name"):
        db.load(saved(CLEAN))


@pytest.mark.parametrize("content", [CLEAN, LINES], ids=["csv", "json"])
def test_standard_input(db, content):
    cli("load", "-", "--emotions", "angry,sad", "--id", "id", input=content)
    assert rows(db, "select id, source_file from documents order by id") == [
        ("007", "stdin"),
        ("2", "stdin"),
    ]
