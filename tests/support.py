"""Helpers that the tests share."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

ROOT = Path(__file__).parents[1]
SAMPLE = ROOT / "emosql" / "assets" / "made_up_headlines.csv"
SAMPLE_EMOTIONS = ["angry", "sad", "touched", "amused", "afraid"]
EMOTIONS = ["angry", "sad", "happy"]
METHODS = ["refined", "rtf", "rtf-max", "rtf-ave", "rtf-min", "tfidf"]
DICTIONARIES = [
    "dictionary",
    *(f"dictionary_{x}" for x in ("max", "ave", "min", "tfidf", "refined")),
]
VIEWS = [
    *DICTIONARIES, "dictionary_wide", "documents", "document_emotions", "ratings", "tokens",
    "predictions", "evaluations", "emotion_trend", "emotion_shares", "emotions", "telling_words",
    "dictionary_audience", "lexicons",
]  # fmt: skip
AWKWARD = ["like", "기대 돼요", 'a"b', "</script>", "=1+1", "it's $k_k -- from counts"]
COMMAND = [sys.executable, "-m", "emosql"]


def need(found, what):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is missing")
    return found


def shared(*parts):
    folder = ROOT.parent / "shared" / "data"
    need(folder.is_dir(), "../shared/data")
    return folder.joinpath(*parts)


def corpus(name, part):
    return shared("corpora", f"{name}.{part}.parquet")


def emotions_of(name):
    columns = pd.read_parquet(corpus(name, "test")).columns
    return [c for c in columns if c not in ("id", "text", "published_at", "page", "category")]


def cli(*arguments, fails=False, **options):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, text=True, **options
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert (done.returncode != 0) == fails, done.stderr
    return done


def cli_rows(*arguments, **options):
    return json.loads(cli(*arguments, "--format", "json", **options).stdout)


def rows(database, sql):
    return [
        tuple(row) for row in database.query(sql).astype(object).where(pd.notna, None).to_numpy()
    ]


def documents(*texts_and_votes):
    frame = pd.DataFrame(texts_and_votes, columns=["text", *EMOTIONS])
    return frame.assign(id=[f"d{number}" for number in range(len(frame))])


def random_documents(seed, count):
    """Each word leans to one emotion, so there is something to learn."""
    rng = random.Random(seed)
    made = []
    for _ in range(count):
        words = rng.choices(
            range(60), weights=[1 / (n + 1) for n in range(60)], k=rng.randint(1, 9)
        )
        votes = [rng.randint(0, 3) + 4 * sum(word % 3 == k for word in words) for k in range(3)]
        made.append((" ".join(f"w{word}" for word in words), *votes))
    return documents(*made)


def assert_same_dictionaries(one, other):
    views = " union all by name ".join(
        f"select '{view}' as view, * from {view}" for view in DICTIONARIES
    )
    a, b = (db.query(f"{views} order by view, word, emotion") for db in (one, other))
    for part, tolerance in ((a["view"] != "dictionary_refined", 1e-9), (slice(None), 1e-6)):
        pd.testing.assert_frame_equal(a[part], b[part], atol=tolerance, rtol=0)


def assert_close(actual, expected, tolerance=1e-9):
    np.testing.assert_allclose(np.asarray(actual, float), expected, atol=tolerance, rtol=0)
