"""The manual's examples run, and it leaves nothing out."""

import re
import shlex
from pathlib import Path

import pytest
import typer.main
from support import ROOT, SAMPLE, VIEWS, cli

from emosql.cli import app
from emosql.public.macros import MACROS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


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


def test_the_readmes_own_data_steps():
    Path("news.csv").write_text(SAMPLE.read_text().replace("published_at,text", "date,title"))
    [steps] = [block for block in examples("README.md", "sh") if "emosql load" in block]
    Path("drafts.csv").write_text("title\nLlama steals pizza\n")
    for step in steps.splitlines():
        cli(*shlex.split(step, comments=True)[1:])
    assert Path("trend.png").exists()


def test_every_command_flag_view_and_macro_is_documented():
    manual = page("docs/commands.md") + page("docs/input.md")
    for name, command in typer.main.get_command(app).commands.items():
        assert f"`emosql {name}" in manual
        for flag in (flag for option in command.params for flag in option.opts if flag[0] == "-"):
            assert re.search(rf"{flag}\b", manual), flag
    for name in (*VIEWS, *MACROS):
        assert re.search(f"`{name}[`(]", page("docs/sql.md")), name


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target in re.findall(r"\]\(([^)#:]+)[)#]", path.read_text(encoding="utf-8")):
        assert (path.parent / target).exists(), target
