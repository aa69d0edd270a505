"""Output replaces nothing that matters, and a user's text stays text."""

import csv
import io
import os
import pty
import shutil
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest
from support import COMMAND, SAMPLE, SAMPLE_EMOTIONS, cli

import emosql
from emosql import EmosqlError
from emosql.errors import quoted
from emosql.messages import note
from emosql.store import files

FORMULAS = ['=HYPERLINK("x")', "+1+1", "@SUM(A1)", "-2+3", "\t=1", "＝1"]
HARMLESS = ["-12", "+1.5", "-1e-3", "a=b", "it's"]
NOBODY = 65534


def test_a_source_is_protected_wherever_the_user_stands(tmp_path, monkeypatch):
    Path("project/data").mkdir(parents=True)
    monkeypatch.chdir("project")
    for name in ("news", "unchanged", "queried", "scored"):
        shutil.copy(SAMPLE, f"data/{name}.csv")
    db = emosql.connect()
    db.load("data/news.csv", id="id", emotions=SAMPLE_EMOTIONS)
    db.load("data/unchanged.csv")
    db.load(query="from 'data/queried.csv'")
    db.predict("data/scored.csv", save="x")
    for folder in ("project", "moved"):
        (tmp_path / "project").rename(tmp_path / folder)
        monkeypatch.chdir(tmp_path / folder / "data")
        for source in Path().iterdir():
            with pytest.raises(EmosqlError, match="would replace an input"):
                emosql.connect("../emosql.duckdb").export(source)
            assert source.read_bytes() == SAMPLE.read_bytes()


@pytest.mark.parametrize("name", ["news.csv", "'~/news.csv'"])
def test_a_source_is_protected_however_a_query_names_it(db, tmp_path, monkeypatch, name):
    monkeypatch.setenv("HOME", str(tmp_path))
    shutil.copy(SAMPLE, "news.csv")
    db.load(query=f"from {name}", emotions=SAMPLE_EMOTIONS)
    with pytest.raises(EmosqlError, match="would replace"):
        db.export("news.csv")


def test_a_namesake_of_a_source_is_not_protected(sample, tmp_path_factory):
    source = shutil.copy(SAMPLE, tmp_path_factory.mktemp("inbox") / "day.csv")
    for _ in range(2):
        sample.predict(source, save="x", output="day.csv")


@pytest.mark.parametrize("name", ["other.duckdb", "other.csv", "emosql.duckdb.wal"])
def test_no_database_is_replaced(sample, name):
    if not name.endswith(".wal"):
        shutil.copy(sample.path, name)
    with pytest.raises(EmosqlError, match="would replace a database"):
        sample.export_postgres(name)


def test_a_pipe_is_written_to(sample):
    os.mkfifo("pipe.csv")
    with subprocess.Popen(["cat", "pipe.csv"], stdout=subprocess.PIPE) as reader:
        try:
            with ThreadPoolExecutor() as pool:
                writing = pool.submit(sample.export, "pipe.csv")
                assert reader.communicate(timeout=60)[0].startswith(b"word,emotion,")
                writing.result()
        finally:
            reader.kill()
    assert stat.S_ISFIFO(Path("pipe.csv").stat().st_mode)


def test_an_open_file_is_added_to(sample):
    Path("log").write_text("earlier\n")
    with Path("log").open("a") as log:
        sample.export(f"/dev/fd/{log.fileno()}")
    assert Path("log").read_text().startswith("earlier\nword,emotion,")


def test_an_unwritable_folder_is_named_by_the_users_path():
    Path("closed").mkdir(0o555)
    Path().chmod(0o755)
    user = os.geteuid()
    os.seteuid(user or NOBODY)  # root may write anywhere
    try:
        with pytest.raises(EmosqlError, match=r"^Could not write closed/a\.csv: Permission denied"):
            files.check_writable(Path("closed/a.csv"))
    finally:
        os.seteuid(user)


@pytest.mark.parametrize(("name", "delimiter"), [("out.csv", ","), ("out.tsv", "\t")])
def test_formulas_are_text_in_csv(sample, caplog, name, delimiter):
    frame = pd.DataFrame({"text": "fraud", "=cell": FORMULAS + HARMLESS, "n": -3})
    sample.predict(frame, keep=["=cell", "n"], output=name)
    with Path(name).open(encoding="utf-8", newline="") as file:
        written = list(csv.DictReader(file, delimiter=delimiter))
    assert [row["'=cell"] for row in written] == [f"'{text}" for text in FORMULAS] + HARMLESS
    assert {row["n"] for row in written} == {"-3"}
    assert f"{len(FORMULAS) + 1} cells that a spreadsheet would run" in caplog.text


def test_other_formats_stay_exact(awkward):
    for name, read in (("out.parquet", pd.read_parquet), ("out.json", pd.read_json)):
        awkward.export(name)
        assert "=1+1" in set(read(name).word)
    awkward.export_postgres("out.sql")
    assert "\n=1+1," in Path("out.sql").read_text(encoding="utf-8")


def test_formulas_are_text_on_stdout(sample):
    sql = "select '=1' as a, '@b'::enum('@b') as b, -1.5 as c, ['=1'] as d, null as e, '' as f"
    done = cli("query", sql, "--format", "csv")
    assert list(csv.reader(io.StringIO(done.stdout)))[1] == ["'=1", "'@b", "-1.5", "['=1']", "", ""]
    assert "2 cells" in done.stderr


@pytest.mark.parametrize("format", ["table", "csv", "json"])
def test_no_escape_code_reaches_a_terminal(sample, format):
    sql = "select 'a' || chr(27) || '[2J' || chr(155) || chr(8238) || 'z' as text"
    screen, terminal = pty.openpty()
    subprocess.run([*COMMAND, "query", sql, "--format", format], stdout=terminal, check=True)
    shown = os.read(screen, 10_000).decode()
    os.close(terminal)
    os.close(screen)
    assert "[2J  z" in shown
    assert "\x1b" not in shown


def test_no_escape_code_is_in_a_message(sample, caplog):
    with pytest.raises(EmosqlError, match=r"no file gone \[2J\.csv"):
        sample.load("gone\x1b[2J.csv")
    note("a\x1b[2J\x0bz")
    assert caplog.messages[-1] == "a [2J z"
    assert quoted("a\x9bz") == '"a z"'
