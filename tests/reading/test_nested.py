"""Objects and lists in cells, lists of labels, and JSON that is no plain list of records."""

import json

import pandas as pd
import pytest
from files import parsed, saved, written
from support import rows

from emosql import EmosqlError

POSTS = [
    {"text": "a", "reactions": {"like": 20, "angry": 7}},
    {"text": "b", "reactions": {"sad": 3, "angry": None}},
    {"text": "c", "reactions": None},
]
PATHS = {"votes": ["reactions.angry", "reactions.sad"], "columns": "votes_1, votes_2"}
PIECES = ["Otter ", {"type": "bold", "text": "pup"}, "s"]


def in_each_format(records):
    frame = pd.DataFrame(records)
    frame.to_csv("in.csv", index=False)
    frame.to_excel("in.xlsx", index=False)
    return [frame, "in.csv", "in.xlsx", saved(json.dumps(records), "in.json")]


def test_votes_in_one_cell():
    pd.DataFrame(POSTS).to_parquet("in.parquet")
    as_json = written(
        [["text", "reactions"], *([p["text"], json.dumps(p["reactions"])] for p in POSTS)]
    )
    for file in [*in_each_format(POSTS), "in.parquet", saved(as_json, "json.csv")]:
        assert parsed(file, **PATHS) == [(7, 0), (0, 3), (0, 0)]
        with pytest.raises(EmosqlError, match=r'No row of .* has "reactions\.agnry"'):
            parsed(file, votes=["reactions.agnry", "reactions.sad"])


def test_a_path_is_remembered_and_a_flat_column_serves_too(db):
    db.load(saved(json.dumps(POSTS), "in.json"), emotions="angry=reactions.angry,sad=reactions.sad")
    db.load(saved("text,reactions.angry,reactions.sad\nd,1,1\n"))
    assert rows(db, "select emotion, sum(votes) from ratings group by 1 order by 1") == [
        ("angry", 8),
        ("sad", 4),
    ]


@pytest.mark.parametrize("cell", ["12", "{'angry': 7", "[1, 2]"])
def test_a_cell_that_is_no_object_is_not_taken_for_no_votes(cell):
    file = saved(written([["text", "reactions"], ["a", "{'angry': 1, 'sad': 1}"], ["b", cell]]))
    with pytest.raises(EmosqlError, match='row 3: column "reactions" holds no object'):
        parsed(file, **PATHS)


def test_text_in_pieces():
    texts = [PIECES, "[plain]", '{"a": 1}', None]
    for file in in_each_format([{"text": text, "angry": 1, "sad": 1} for text in texts]):
        assert parsed(file, columns="text") == [("Otter pups",), *((text,) for text in texts[1:])]
    assert parsed(query="from read_json('in.json')", columns="text")[0] == ("Otter pups",)
    pd.DataFrame([{"text": ["One", "Two"], "angry": 1, "sad": 1}]).to_parquet("in.parquet")
    assert parsed("in.parquet", columns="text") == [("One\nTwo",)]


def test_text_in_an_object_is_named_by_its_key():
    file = saved(json.dumps([{"text": {"rendered": "Flood"}, "angry": 1, "sad": 1}]), "in.json")
    with pytest.raises(EmosqlError, match=r'record 1: column "text" holds an object.*--text'):
        parsed(file)
    assert parsed(file, text="text.rendered", columns="text") == [("Flood",)]


@pytest.mark.parametrize(
    "content",
    [
        [["text", "angry", "sad"], ["a", 1, 2]],
        {"text": ["a", "b"], "angry": [1, 2], "sad": [1, 2]},
        {"text": {"0": "a"}, "angry": {"0": 1}, "sad": {"0": 1}},
        {"columns": ["text", "angry", "sad"], "data": [["a", 1, 2]]},
        {name: [{"text": "a", "angry": 1, "sad": 1}] for name in ("train", "test")},
    ],
)
def test_other_shapes_of_json_point_to_query(content):
    with pytest.raises(EmosqlError, match="--query"):
        parsed(saved(json.dumps(content), "in.json"))


def test_half_an_emoji_and_the_line_of_a_fault():
    texts = ["cut \ud83d", "\ude00 whole 😀", "\\ud83d"]
    lines = "\n".join(json.dumps({"text": text, "angry": 1, "sad": 1}) for text in texts)
    read = parsed(saved(lines, "in.jsonl"), columns="text")
    assert read == [("cut \ufffd",), ("\ufffd whole 😀",), ("\\ud83d",)]
    with pytest.raises(EmosqlError, match="at line 6"):
        parsed(saved(lines + "\n\n\n{oops}", "in.jsonl"))


def test_several_labels_in_a_cell(db, caplog):
    cells = ["angry,sad", "Sad; joy", '["angry", "joy"]', "['sad' 'joy']", "None", "[]", "joy|joy"]
    table = written([["text", "label"], *enumerate(cells)])
    db.load(saved(table + table.splitlines()[0]), label="label")
    assert '"angry", "joy", "None", "Sad"' in caplog.text
    frame = pd.DataFrame({"text": ["7"], "label": [["joy", "sad"]]})
    frame.to_parquet("in.parquet")
    db.load(frame, "in.parquet")
    votes = "select string_agg(repeat(emotion[1], votes::int), '' order by lower(emotion))"
    found = rows(
        db,
        f"{votes} from ratings join documents using (id) where votes > 0 group by text order by text",
    )
    assert [letters for (letters,) in found][:6] == ["aS", "jS", "aj", "jS", "N", "jj"]
    assert set(found[6][0]) == {"j", "S"}


def test_numbered_labels(db):
    db.load(saved('text,label\na,"3,4"\nb,"0,1"\nc,[ 3 27]\n'), label="label")
    assert list(db.info().emotions[0]) == ["0", "1", "27", "3", "4"]


def test_a_numbered_label_is_the_same_as_a_float(db):
    db.load(saved("text,label\na,0\nb,1\nc,1.0\n"), label="label")
    db.load(saved("text,label\nd,0.0\ne,\n"))
    assert rows(db, "select emotion, sum(votes) from ratings group by 1 order by 1") == [
        ("0", 2),
        ("1", 2),
    ]


def test_the_nan_that_python_writes_in_json_is_an_empty_cell():
    records = [{"text": float("nan"), "angry": 1, "sad": 0}, {"text": "NaN", "angry": 0, "sad": 1}]
    assert parsed(saved(json.dumps(records), "in.json"), columns="text") == [(None,), ("NaN",)]


@pytest.mark.parametrize(
    "cells", [["[1,0,1]", "[0,1,0]"], ["[1, 0]", "[0, 1]"], ["[0.2 0.8]"], ["{'a': 1, 'b': 0}"]]
)
def test_a_value_per_emotion_is_no_list_of_labels(db, cells):
    with pytest.raises(EmosqlError, match=r"row 2: .* not a list of labels"):
        db.load(saved(written([["text", "label"], *enumerate(cells)])), label="label")


def test_a_second_header_in_another_order_is_refused(db):
    with pytest.raises(EmosqlError, match="row 3: this is a header"):
        db.load(saved("tweet,label\nyay,joy\nlabel,tweet\nsad,boo\n"), text="tweet", label="label")
