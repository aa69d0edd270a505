"""The zip and the snapshot's side of it. test_superset.py gives them to a real Superset."""

import re
import shutil
from pathlib import Path
from zipfile import ZipFile

import duckdb
import pandas as pd
import pytest
import yaml
from support import EMOTIONS, assert_close, cli, documents, random_documents

from emosql import EmosqlError


def contents(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def dataset(name, bundle="dashboard.zip", snapshot="bi.duckdb"):
    config = yaml.safe_load(contents(bundle)[f"dashboard/datasets/snapshot/{name}.yaml"])
    with duckdb.connect(snapshot, read_only=True) as connection:
        frame = connection.sql(f"from {config['schema']}.{config['table_name']}").df()
    assert set(frame) == {
        each["column_name"] for each in config["columns"] if "expression" not in each
    }
    return frame


def published(database):
    database.publish("bi.duckdb", superset="dashboard.zip")
    return dataset("accuracy")


def test_the_path_is_in_the_note_and_not_in_the_zip(sample, tmp_path):
    done = cli("publish", tmp_path / "bi.duckdb", "--superset", tmp_path / "dashboard.zip")
    assert f"duckdb:///{tmp_path}/bi.duckdb?access_mode=read_only" in done.stderr
    assert tmp_path.name not in str(contents("dashboard.zip"))
    assert len(dataset("shares")) == 264 * 5
    assert "fraud" in dataset("words").set_index("emotion")["words"].str.cat()


def test_each_place_has_its_own_dashboard_and_keeps_it(sample):
    def uuids(snapshot):
        sample.publish(snapshot, superset="dashboard.zip")
        return set(re.findall(r"uuid: (\S+)", "".join(contents("dashboard.zip").values())))

    sample.evaluate(save="x", method="rtf")
    Path("other").mkdir()
    first = uuids("bi.duckdb")
    sample.remove("made-up-1")
    assert uuids(Path("bi.duckdb").absolute()) == first
    assert not uuids("other/bi.duckdb") & first
    with pytest.raises(duckdb.CatalogException):
        dataset("shares", snapshot="bi.duckdb")


def test_accuracy_is_measured_if_none_was_saved(sample):
    expected = sample.evaluate(method="refined")
    [row] = published(sample).to_dict("records")
    assert_close([row["pearson"], row["baseline_pearson"]], expected["pearson"])
    assert_close([row["accuracy"], row["baseline_accuracy"]], expected["accuracy"])
    assert row["verdict"] == "Better than guessing"
    assert sample.query("from evaluations").empty
    sample.publish("bi.duckdb")
    assert dataset("accuracy")["verdict"].item().startswith("Not measured")


def test_saved_evaluations_are_rolled_up_and_judged(db):
    noise = random_documents(1, 90).assign(
        text=random_documents(2, 90)["text"], page=list("aab") * 30
    )
    db.load(noise, id="id", emotions=EMOTIONS)
    whole = db.evaluate(method="refined")
    db.evaluate(by="page", save="sliced")
    db.evaluate(on_training=True, method="rtf", save="fit")
    rows = published(db).set_index("name")
    assert rows["method"].to_dict() == {"sliced": "refined", "fit": "rtf"}
    assert_close(rows["pearson"]["sliced"], whole["pearson"][0])
    assert rows["verdict"]["sliced"] == "No better than guessing"
    assert rows["verdict"]["fit"].startswith("Cannot tell")


def test_an_audience_column_named_like_one_of_ours(db):
    frame = documents(("storm", 1, 2, 3)).assign(emotion="north", zone=1)
    db.load(frame, id="id", emotions=EMOTIONS, audience="emotion")
    db.predict(
        pd.DataFrame({"text": ["storm"], "emotion": ["south"], "desk": ["x"]}), save="drafts"
    )
    assert published(db)["verdict"].item().startswith("Not measured")
    assert set(dataset("shares")["audience"]) == {"north", "south"}


@pytest.mark.parametrize(
    ("file", "target", "message"),
    [
        (None, "dashboard.zip", "Name one"),
        ("bi.duckdb", "dashboard.json", r"End its name in \.zip"),
        ("bi.duckdb", "missing/dashboard.zip", "no folder"),
        ("bi.duckdb", "database.zip", "would replace a database"),
        ("same.zip", "same.zip", "would replace"),
        ("what?.duckdb", "dashboard.zip", "Superset cannot open"),
    ],
)
def test_a_bad_target_is_refused_before_anything_is_written(sample, file, target, message):
    shutil.copy(sample.path, "database.zip")
    before = set(Path().iterdir())
    with pytest.raises(EmosqlError, match=message):
        sample.publish(file, superset=target)
    assert set(Path().iterdir()) == before


def test_a_database_with_nothing_left(db):
    db.load(documents(("storm", 1, 2, 3)), emotions=EMOTIONS)
    db.remove(where="true")
    assert published(db)["verdict"].item().startswith("Not measured")
    assert list(dataset("words")["words"]) == ["(none yet)"] * 3
