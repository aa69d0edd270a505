import shutil
from functools import cache

import pandas as pd
import pytest
from support import AWKWARD, SAMPLE, SAMPLE_EMOTIONS, corpus, emotions_of

import emosql


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("EMOSQL_DB", raising=False)


@pytest.fixture
def db(tmp_path):
    """The default database of the folder, not yet created."""
    database = emosql.connect(tmp_path / "emosql.duckdb")
    yield database
    database.close()


@pytest.fixture(scope="session")
def sample_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("sample") / "sample.duckdb"
    frame = pd.read_csv(SAMPLE)
    frame["page"] = ["north", "south"] * (len(frame) // 2)
    emosql.connect(path).load(frame, id="id", emotions=SAMPLE_EMOTIONS)
    return path


@pytest.fixture
def sample(db, sample_file):
    """The default database, holding the demo's sample."""
    shutil.copy(sample_file, db.path)
    return db


@pytest.fixture
def awkward(db):
    """Emotions, words and a column whose names would break a careless query or page."""
    frame = pd.DataFrame(
        {
            "text": f"{word} filler{copy}",
            "published_at": f"2021-03-{10 + copy}",
            '=2+2"</script>': word,
        }
        | {emotion: 9 if emotion == word else 1 for emotion in AWKWARD}
        for word in AWKWARD
        for copy in range(5)
    )
    db.load(frame, emotions=AWKWARD, tokenizer="whitespace")
    return db


@pytest.fixture(scope="session")
def trained(tmp_path_factory):
    """A real corpus, loaded once with the default settings."""

    @cache
    def load(name):
        database = emosql.connect(tmp_path_factory.mktemp(name) / "corpus.duckdb")
        tokenizer = "whitespace" if name == "sina" else None
        database.load(
            corpus(name, "train"), id="id", emotions=emotions_of(name), tokenizer=tokenizer
        )
        return database

    return load
