"""The manual's recipes for dbt and for DuckDB's shell, run by the real programs."""

import csv
import gzip
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import duckdb
import pandas as pd
import pytest
from support import ROOT, SAMPLE_EMOTIONS, assert_close, need

pytestmark = pytest.mark.engines

PROGRAMS = ROOT / ".venv" / "tools" / "dbt" / "bin"
MANUAL = ROOT / "docs" / "bi.md"


def run(*command, **variables):
    need(PROGRAMS.is_dir(), "dbt and DuckDB's shell, which make test-engines installs,")
    environment = {"PATH": f"{PROGRAMS}:{os.environ['PATH']}", "HOME": str(Path.cwd())}
    done = subprocess.run(command, env=environment | variables, capture_output=True, text=True)
    assert not done.returncode, done.stdout + done.stderr
    return done.stdout


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)


def test_dbt_scores_a_warehouse_table(sample, monkeypatch):
    sample.publish("bi.duckdb")
    shutil.copytree(ROOT / "examples" / "dbt", "examples/dbt")
    posts = pd.read_csv("examples/dbt/seeds/posts.csv")
    expected = sample.predict(posts, text="headline")[SAMPLE_EMOTIONS]
    monkeypatch.chdir("examples/dbt")
    run("dbt", "build", EMOSQL_SNAPSHOT="../../bi.duckdb")
    with duckdb.connect("warehouse.duckdb", read_only=True) as warehouse:
        scored = warehouse.sql("from scored_posts order by id").df()
        desks = warehouse.sql(
            "select share from desk_reactions where emotion = 'sad' order by desk"
        ).df()
    assert list(scored) == [*posts, *SAMPLE_EMOTIONS]
    assert list(scored["sad"].isna()) == [False, False, False, False, True]
    assert_close(scored[SAMPLE_EMOTIONS], expected)
    assert_close(desks["share"], expected["sad"].groupby(posts["desk"].to_numpy()).mean())


def test_the_shell_keeps_a_scored_view(sample):
    sample.publish("bi.duckdb")
    [recipe] = blocks("sh")
    [row] = csv.DictReader(run("bash", "-ec", recipe).splitlines())
    expected = sample.predict(pd.DataFrame({"text": [row["headline"]]}))
    assert_close([row["angry"]], expected["angry"])


def test_the_shell_runs_the_forms_that_work_everywhere(sample):
    sample.publish("bi.duckdb")
    queries = "".join(blocks("sql")).split(";")[:-1]
    assert queries
    for query in queries:
        rows = json.loads(run("duckdb", "-readonly", "-json", "bi.duckdb", "-c", f"\n{query}"))
        assert len(rows) == len(sample.query(query)) > 0


def test_the_shell_has_no_warning_for_an_older_file(db):
    db.path.write_bytes(gzip.decompress((ROOT / "tests" / "formats" / "1.duckdb.gz").read_bytes()))
    db.publish("bi.duckdb")
    db.build()
    for file in ("bi.duckdb", db.path):
        asked = "select len(tokenize('flood')) > 0 as has_words"
        assert run("duckdb", "-readonly", "-csv", file, asked) == "has_words\ntrue\n"
