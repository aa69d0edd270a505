"""Past a limit the refusal comes before the input is in memory."""

import gzip
import json
import tracemalloc
import zipfile

import pytest
from files import parsed, saved, workbook, written

from emosql import EmosqlError
from emosql.reading import limits

HUGE = 4 * limits.LONGEST_LINE


def write_huge(stream, before, after, unit=b"word "):
    stream.write(before)
    for _ in range(HUGE // 2**20):
        stream.write(unit * (2**20 // len(unit)))
    stream.write(after)


def refused_in_little_memory(file):
    tracemalloc.start()
    try:
        with pytest.raises(EmosqlError, match="limit of 10 MB"):
            parsed(file)
        assert tracemalloc.get_traced_memory()[1] < HUGE
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("name", "before", "unit", "after"),
    [
        ("in.csv.gz", b"text,angry,sad\n", b"word ", b",1,1\n"),
        ("in.csv", b"text,angry,sad\n", b"word ", b",1,1\n"),
        ("lines.csv", b'text,angry,sad\n"', b"word " * 99 + b"\n", b'",1,1\n'),
        ("in.json", b'[{"angry": 1, "sad": 1, "text": "', b'say \\"no\\" ', b'"}]'),
    ],
    ids=["gzip", "csv", "many lines", "json"],
)
def test_a_huge_cell(name, before, unit, after):
    with gzip.open(name, "wb", 1) if name.endswith(".gz") else open(name, "wb") as file:  # noqa: PTH123
        write_huge(file, before, after, unit)
    refused_in_little_memory(name)


def test_a_huge_cell_in_a_workbook():
    small = workbook("small.xlsx", data=[["text", "angry", "sad"], ["HERE", 1, 1]])
    with (
        zipfile.ZipFile(small) as parts,
        zipfile.ZipFile("in.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book,
    ):
        for name in parts.namelist():
            before, found, after = parts.read(name).partition(b"HERE")
            with book.open(name, "w") as part:
                write_huge(part, before, after) if found else part.write(before)
    refused_in_little_memory("in.xlsx")


def test_a_wrapped_list_may_be_larger_than_any_record():
    posts = [{"text": "x" * 2**20, "angry": 1, "sad": 1}] * 70
    assert len(parsed(saved(json.dumps({"posts": posts}), "in.json"), columns="row_id")) == 70


def test_many_columns():
    def table(width):
        return saved(written([["text", "angry", "sad", *range(3, width)], range(width)]))

    assert parsed(table(1100), columns="other_1096") == [("1099",)]
    with pytest.raises(EmosqlError, match="2,501 columns, over the limit of 2,500"):
        parsed(table(limits.MOST_COLUMNS + 1))
