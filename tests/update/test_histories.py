"""After any history of changes, the database holds what a plain model of the rules holds."""

import random

import pandas as pd
import pytest
from support import EMOTIONS, assert_same_dictionaries, rows

import emosql
from emosql import EmosqlError

OPTIONAL = ["text", "published_at", "page", "likes"]
SEEDS = [14, 23, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(4))]
STEPS = 14


class Refused(Exception):
    pass


def few(size):
    return max(1, min(size // 3, 5))


def is_edit(one, other):
    """Here an edit keeps a story's words, and two stories have none in common."""
    return one.split()[0] == other.split()[0]


def check_first_rule(stored, files):
    last, seen = {}, {}
    for number, file in enumerate(files):
        for row in file:
            if "text" in row:
                last[row["id"]] = number, row["text"]
                seen[row["id"], row["text"]] = number
    versions = [*seen.items(), *(((id, row["text"]), -1) for id, row in stored.items())]
    losses = [
        (origin, last[id][0])
        for (id, text), origin in versions
        if id in last and not is_edit(text, last[id][1])
    ]
    sizes = dict(enumerate(map(len, files))) | {-1: len(stored)}
    for side in zip(*losses, strict=True):
        if any(side.count(file) > few(sizes[file]) for file in side):
            raise Refused("with different ones")


def check_second_rule(stored, files, after):
    file_of = {row["id"]: number for number, file in enumerate(files) for row in file}
    earlier = [row for id, row in stored.items() if len(files) > 1 or id not in file_of]
    for number, file in enumerate(files):
        added = [after[id] for id, of in file_of.items() if of == number and id not in stored]
        again = [(new, old) for new in added for old in earlier if new["text"] == old["text"]]
        of_same_date = {
            new["text"]
            for new, old in again
            if len({new.get("published_at"), old.get("published_at")} - {None}) < 2
        }
        size = min(len(file), len(stored) + sum(map(len, files[:number])))
        if len(of_same_date) > few(size) or len({n["text"] for n, _ in again}) > max(5, size // 2):
            raise Refused("texts again")
        earlier += added


def loaded(stored, files, force):
    after = {id: dict(row) for id, row in stored.items()}
    for row in (row for file in files for row in file):
        after.setdefault(row["id"], {}).update(row)
    if any("text" not in row for row in after.values()):
        raise Refused("no document has the id")
    if not force:
        check_first_rule(stored, files)
        check_second_rule(stored, files, after)
    return after


def cells(row):
    return tuple(row.get(column) for column in ["id", *OPTIONAL, *EMOTIONS])


def random_file(rng, stored, columns):
    def story():
        number = rng.randrange(10**6)
        return f"a{number} b{number} c{number}"

    kind = rng.choice(["usual", "usual", "usual", "other stories", "other ids"])
    file = []
    for _ in range(rng.randint(1, 6)):
        is_known = stored and rng.random() < (0.6 if "text" in columns else 0.97)
        row = {"id": f"d{rng.randrange(40)}", "text": story()}
        if is_known:
            row = dict(stored[rng.choice(sorted(stored))])
            if kind == "other stories":
                row["text"] = story()
            elif kind == "other ids":
                row["id"] = f"x{rng.randrange(10**6)}"
            elif rng.random() < 0.3:
                row["text"] += " updated"
        fresh = {
            "published_at": rng.choice([None, "2021-03-04", "2021-03-05"]),
            "page": rng.choice([None, "cnn", "bbc"]),
            "likes": rng.choice([None, "7", "12"]),
        } | {emotion: rng.randint(1, 9) for emotion in EMOTIONS}
        row = fresh | row if rng.random() < 0.5 else row | fresh
        file.append({column: row[column] for column in ["id", *columns, *EMOTIONS]})
    return file


def held(db):
    votes = ", ".join(
        f"(select votes from ratings where id = documents.id and emotion = '{emotion}')"
        for emotion in EMOTIONS
    )
    listed = f"id, text, published_at::date::varchar, page, likes::varchar, {votes}"
    return rows(db, f"select {listed} from documents order by id")


def random_load(db, rng, stored):
    files = [
        random_file(rng, stored, [column for column in OPTIONAL if rng.random() < 0.7])
        for _ in range(rng.choice([1, 1, 2, 3]))
    ]
    names = [f"{number}.csv" for number in range(len(files))]
    for file, name in zip(files, names, strict=True):
        pd.DataFrame(file).to_csv(name, index=False)
    force = rng.random() < 0.15
    try:
        after = loaded(stored, files, force)
    except Refused as refusal:
        before = db.path.read_bytes()
        with pytest.raises(EmosqlError, match=str(refusal)):
            db.load(names, force=force)
        assert db.path.read_bytes() == before
        return stored
    account = db.load(names, force=force)
    replaced = sum(cells(row) != cells(after[id]) for id, row in stored.items())
    assert (account.added, account.replaced) == (len(after) - len(stored), replaced)
    return after


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_history(db, seed):
    rng = random.Random(seed)
    first = [random_file(rng, {}, OPTIONAL) for _ in range(2)]
    stored, saved, stem = loaded({}, first, force=True), {}, "none"
    db.load(list(map(pd.DataFrame, first)), id="id", emotions=EMOTIONS, force=True)
    for _ in range(STEPS):
        step = rng.choice(["load"] * 7 + ["remove", "build", "predict"])
        if step == "load":
            stored = random_load(db, rng, stored)
        elif step == "remove" and len(stored) > 2:
            db.remove(stored.pop(rng.choice(sorted(stored)))["id"])
        elif step == "build":
            db.build(stem=(stem := rng.choice(["none", "english"])))
        elif step == "predict":
            name, file = rng.choice("xy"), random_file(rng, stored, ["text", "page"])
            db.predict(pd.DataFrame(file).drop(columns=EMOTIONS), save=name)
            saved[name] = [(name, row["id"], row["text"]) for row in file]
        assert held(db) == sorted(map(cells, stored.values()))
    assert sorted(rows(db, "select name, id, text from predictions")) == sorted(
        row for series in saved.values() for row in series
    )
    fresh = emosql.connect("fresh.duckdb")
    fresh.load(pd.DataFrame(list(stored.values())), id="id", emotions=EMOTIONS, stem=stem)
    assert_same_dictionaries(db, fresh)
