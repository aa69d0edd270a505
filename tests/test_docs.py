"""The manual's examples run, and it leaves nothing out."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
import sqlglot
import typer.main
from support import ROOT, SAMPLE, SAMPLE_EMOTIONS, VIEWS, assert_close, shared

from emosql.cli import app
from emosql.public.macros import MACROS

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def examples(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


@pytest.mark.parametrize(
    ("name", "least"), [("docs/questions.md", 10), ("docs/sql.md", 5), ("README.md", 1)]
)
def test_sql_examples_give_rows(sample, name, least):
    queries = "".join(examples(name, "sql")).split(";")[:-1]
    assert len(queries) >= least
    for query in queries:
        assert not sample.query(query).empty, query


def test_python_examples():
    blocks = examples("docs/python.md", "python")
    assert len(blocks) == 3
    exec("\n".join(blocks), {})


def run_blocks(blocks):
    """As a user's shell would."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-e", "-c", "".join(blocks)],
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
    )
    assert not done.returncode, done.stderr
    return done.stdout


def test_the_readmes_steps():
    Path("news.csv").write_text(SAMPLE.read_text().replace("published_at,text", "date,title"))
    Path("drafts.csv").write_text("title\nLlama steals pizza\n")
    first, own = [block for block in examples("README.md", "sh") if "emosql load" in block]
    assert "= score" in run_blocks([first])
    run_blocks([own])
    assert Path("trend.png").exists()


@pytest.mark.slow
def test_the_tutorial():
    """One real page stands in for several: its posts are dealt out to two, and to a last day."""
    posts = pd.read_csv(shared("raw", "facebook", "msnbc_facebook_statuses.csv"), dtype=str)
    posts = posts.drop_duplicates("status_id").sort_values("status_published")
    Path("pages").mkdir()
    for number, name in enumerate(["msnbc", "foxnews"]):
        posts[number:-40:2].to_csv(f"pages/{name}_facebook_statuses.csv", index=False)
    shutil.copy(shared("raw", "facebook", "cnnbrk_facebook_statuses.csv"), "pages")
    load, *rest = examples("docs/tutorial.md", "sh")
    assert "3,486 added" in run_blocks([load])
    Path("today").mkdir()
    posts[-40:].to_csv("today/msnbc_facebook_statuses.csv", index=False)
    posts[-3:].filter(regex="^status|link").to_csv("drafts.csv", index=False)
    shown = run_blocks(rest)
    assert all(part in shown for part in ("text 1 for foxnews", "gun control", "40 added"))
    assert all(Path(name).exists() for name in ("report.html", "dashboard.zip", "stale.png"))


def test_the_query_by_hand_gives_the_default_scores(sample):
    [query] = [block for block in examples("docs/sql.md", "sql") if "strengths" in block]
    by_hand = sample.query(query).set_index("emotion").share
    scores = sample.predict(pd.DataFrame({"text": re.findall(r"tokenize\('(.*)'\)", query)}))
    assert_close(by_hand[SAMPLE_EMOTIONS], scores.loc[0, SAMPLE_EMOTIONS].astype(float))


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_sql_examples_get_past_supersets_parser(path):
    for block in examples(path, "sql"):
        for statement in sqlglot.parse(block, read="duckdb"):
            assert statement.sql("duckdb")


def test_every_command_flag_view_and_macro_is_documented():
    manual = "".join(page(f"docs/{name}.md") for name in ("commands", "input", "stories"))
    for name, command in typer.main.get_command(app).commands.items():
        assert f"`emosql {name}" in manual
        for flag in (flag for option in command.params for flag in option.opts if flag[0] == "-"):
            assert re.search(rf"(?<![\w-]){flag}(?![\w-])", manual), flag
    for name in (*VIEWS, *MACROS):
        assert re.search(f"`{name}[`(]", page("docs/sql.md")), name


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target in re.findall(r"\]\(([^)#:]+)[)#]", path.read_text(encoding="utf-8")):
        assert (path.parent / target).exists(), target
