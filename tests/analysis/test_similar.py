import json
import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.pairwise import cosine_similarity
from support import EMOTIONS, ROOT, assert_close, cli, cli_rows, documents, need, random_documents

from emosql import EmosqlError


@pytest.fixture
def floods(db):
    frame = documents(
        ("Flood hits the town", 1, 3, 0),
        ("The town: FLOOD hits!", 10, 30, 0),
        ("Flood warning lifted", 0, 0, 5),
        ("Flood hits the town hall, unvoted", 0, 0, 0),
        ("Otter pup born", 0, 0, 9),
    )
    extras = {"published_at": "2021-03-04", "page": list("aabab"), "similarity": "own"}
    db.load(frame.assign(**extras), id="id", emotions=EMOTIONS, audience="page")
    return db


@pytest.mark.parametrize("pairs", [False, True])
def test_it_agrees_with_scikit_learn(db, pairs):
    frame = random_documents(3, 300).query("angry + sad + happy > 0")
    db.load(frame, id="id", emotions=EMOTIONS, pairs=pairs)
    texts = ["w0 w0 w0 w7 w31 unheard", "w55", "w1 w2 w3 w4"]
    vectorizer = TfidfVectorizer(sublinear_tf=True).fit(frame.text)
    cosines = cosine_similarity(vectorizer.transform(texts), vectorizer.transform(frame.text))
    is_first_copy = ~frame.text.map(lambda text: tuple(sorted(text.split()))).duplicated()
    found = db.explain(texts, similar=20)
    for number, expected in enumerate(cosines, 1):
        alike = found[found.number == number]
        assert_close(alike.similarity, -np.sort(-expected[is_first_copy & (expected > 0)])[:20])
        assert_close(alike.similarity, pd.Series(expected, frame.id)[alike.id])


def test_copies_count_once_and_the_most_voted_stands_for_them(floods, caplog):
    found = floods.explain("flood hits the town", "zzz", similar=9)
    assert list(found.id) == ["d1", "d2"]
    assert_close(found[["similarity", *EMOTIONS, "votes"]].iloc[0], [1, 0.25, 0.75, 0, 40])
    assert (list(found.page), list(found.input_similarity)) == (["a", "b"], ["own", "own"])
    assert "No voted document has a word of text 2" in caplog.text
    assert list(floods.explain("flood hits the town", similar=9, readers="b").id) == ["d2"]
    with pytest.raises(EmosqlError, match="--similar takes a whole number"):
        floods.explain("flood", similar=0)


def test_a_person_sees_both_and_a_program_one_table(floods):
    shown = cli("explain", "flood warning", "--similar", "1").stdout
    assert shown.index("= score") < shown.index("Flood warning lifted")
    assert all(part in shown for part in ("2021-03-04", "happy 1.00"))
    assert [row["id"] for row in cli_rows("explain", "flood warning", "--similar", "1")] == ["d2"]


def test_the_macro_gives_the_same_on_an_old_client(floods):
    client = ROOT / ".venv" / "clients" / "1.4.5"
    need(client.is_dir(), "DuckDB 1.4.5")
    floods.predict(pd.DataFrame({"text": ["flood town"], "desk": "new"}), save="later")
    expected = floods.explain("the flood", similar=2)[["id", "similarity", "page", "votes"]]
    call = "select id, similarity, page, votes from {}similar_documents('the flood', 2{})"
    statements = [
        f"attach '{floods.path}' as news (read_only)",
        call.format("news.", ", db := 'news'"),
        "use news",
        call.format("", ""),
        "select s.id from (values ('otter')) as t (text), similar_documents(t.text, 1) as s",
    ]
    done = subprocess.run(
        [sys.executable, ROOT / "tests" / "client.py", ":memory:"],
        input=json.dumps(statements),
        env=os.environ | {"PYTHONPATH": str(client)},
        capture_output=True,
        text=True,
        check=True,
    )
    version, (_, attached, _, used, lateral) = json.loads(done.stdout)
    assert version == "1.4.5"
    assert attached == used == expected.to_numpy().tolist()
    assert lateral == [["d4"]]


def test_the_macro_stems_as_the_database_does(db):
    db.load(
        documents(("Floods", 1, 0, 0), ("Fairs", 0, 0, 1)),
        id="id",
        emotions=EMOTIONS,
        stem="english",
    )
    assert list(db.query("from similar_documents('flooding', 5)").id) == ["d0"]
