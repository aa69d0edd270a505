"""Seeded properties of the dictionaries."""

import random

import pandas as pd
import pytest
from support import EMOTIONS, assert_close, assert_same_dictionaries, random_documents

import emosql


def loaded(name, frame, **options):
    database = emosql.connect(f"{name}.duckdb")
    database.load(frame, emotions=EMOTIONS, **options)
    return database


@pytest.mark.parametrize("seed", range(2))
def test_rows_sum_to_one_whatever_the_order_and_the_scale_of_votes(seed):
    frame = random_documents(seed, 130)
    plain = loaded("plain", frame)
    for view in ("dictionary", "dictionary_tfidf"):
        assert_close(plain.query(f"select sum(probability) from {view} group by word"), 1)
    assert_close(plain.query("select sum(weight) from dictionary_refined group by word"), 0)
    assert_close(plain.query("select sum(share) from ratings group by id"), 1)
    assert_close(plain.query("select sum(tf) from tokens group by id"), 1)

    assert_same_dictionaries(plain, loaded("shuffled", frame.sample(frac=1, random_state=seed)))
    factors = random.Random(seed).choices([1, 3, 0.1, 1000], k=len(frame))
    frame[EMOTIONS] = frame[EMOTIONS].mul(factors, axis=0)
    assert_same_dictionaries(plain, loaded("scaled", frame))


@pytest.mark.parametrize("seed", range(4))
def test_any_history_gives_what_a_fresh_load_gives(seed):
    rng = random.Random(seed)
    options = {
        "id": "id",
        "pairs": seed == 1,
        "min_votes": 8 * (seed == 2),
        "amplify": 1 + seed % 2,
    }
    first = random_documents(seed, rng.choice([20, 120]))
    database = loaded("history", first, **options)
    remaining = {row["id"]: row for row in first.to_dict("records")}
    for step in range(5):
        if rng.random() < 0.35:
            gone = rng.sample(sorted(remaining), len(remaining) // 3)
            database.remove(gone)
            remaining = {id: row for id, row in remaining.items() if id not in gone}
            continue
        batch = random_documents(100 * seed + step + 10, 25).to_dict("records")
        for row in batch:
            row["id"] = f"d{rng.randrange(150)}"
            if row["id"] in remaining and rng.random() < 0.5:  # only the votes change
                row["text"] = remaining[row["id"]]["text"]
            if rng.random() < 0.1:
                row |= rng.choice([{"text": "?"}, dict.fromkeys(EMOTIONS, 0)])
        database.load(pd.DataFrame(batch), force=True)
        remaining |= {row["id"]: row for row in batch}
    assert_same_dictionaries(database, loaded("fresh", pd.DataFrame(remaining.values()), **options))
