import re

import duckdb
import pytest
from support import ROOT

from emosql.engine import statements
from emosql.engine.duck import DuckDB
from emosql.engine.scope import Scope
from emosql.engine.statements import Slices, Sql, render


def rendered(monkeypatch, text, tables=None, **values):
    monkeypatch.setattr(statements, "source", lambda name: text)
    return " ".join(render(text, 2, tables or {"t": "t"}, values, {}).split())


def test_a_line_with_k_is_repeated_and_a_fold_joins(monkeypatch):
    text = "select\n  a_k / sum_over_k(f(a_k)) as b_k,  -- not_k\n  c\nfrom t"
    total = "((f(a_1)) + (f(a_2)))"
    assert (
        rendered(monkeypatch, text)
        == f"select a_1 / {total} as b_1, a_2 / {total} as b_2, c from t as t"
    )


def test_a_files_own_step_hides_a_binding(monkeypatch):
    text = "with a as (select 1 from b) select 1 from a"
    assert (
        rendered(monkeypatch, text, {"a": "x", "b": "y"})
        == "select 1 from ( select 1 from y as b) as a"
    )


def test_values_are_never_read_as_sql(monkeypatch):
    text = "select $a, $b, $c"
    assert rendered(monkeypatch, text, a="it's $b from counts", b=Sql("x"), c=[1, None]) == (
        "select 'it''s $b from counts', x, [1, null]"
    )


@pytest.mark.parametrize(("text", "name"), [("from typo", "typo"), ("select $typo", r"\$typo")])
def test_an_unknown_name_is_refused(monkeypatch, text, name):
    with pytest.raises(LookupError, match=f"reads {name}, which is not bound"):
        rendered(monkeypatch, text)


def test_a_kept_file_follows_what_it_reads_and_a_snapshot_does_not():
    def voted(documents):
        return f"(select range as doc, null as published_at, 1 as votes_1 from range({documents}))"

    scope = Scope(DuckDB(duckdb.connect())).for_emotions(["angry"]).bind(voted=voted(2))
    assert scope.keep("shares").bind(voted=voted(3)).value("count(*)", "shares") == 3
    assert scope.snapshot("shares").bind(voted=voted(3)).value("count(*)", "shares") == 2


def test_no_two_files_share_a_name():
    assert len(list((ROOT / "sql").rglob("*.sql"))) == len(statements.files())


def test_a_step_is_inlined_where_it_is_a_table_and_nowhere_else(monkeypatch):
    text = "with a as (select ')' x from t)\nselect 1 from a where 1 is distinct from a.x"
    assert (
        rendered(monkeypatch, text)
        == "select 1 from ( select ')' x from t as t) as a where 1 is distinct from a.x"
    )


def test_each_file_says_what_it_reads():
    for name in statements.files():
        said = " ".join(re.findall(r"^-- Reads: (.*)$", statements.source(name), re.MULTILINE))
        names = set(re.findall(r"[$\w]+", said))
        assert names == (statements.reads(name) or {"nothing"}), name


def test_the_map_has_every_file_and_every_other_name():
    files, names = (ROOT / "sql" / "README.md").read_text().split("## The files")[1].split("\n## ")
    mapped = {
        f"{folder}{name}.sql"
        for folder, listed in re.findall(r"^\| `(\S+/)` \|.*\| (.*) \|$", files, re.MULTILINE)
        for name in listed.split(", ")
    }
    assert mapped == {
        path.relative_to(ROOT / "sql").as_posix() for path in (ROOT / "sql").rglob("*.sql")
    }
    read = {
        name for file in statements.files() for name in statements.reads(file) if name[0] != "$"
    }
    explained = re.findall(r"`(\w+)`", " ".join(re.findall(r"^\|[^|]*", names, re.MULTILINE)))
    assert sorted(explained) == sorted(read - set(statements.files()))


def test_slices_give_each_row_once_even_past_a_binding():
    halves = {"sums": Slices("counts", ["doc < 1", "doc >= 1"])}
    scope = Scope(DuckDB(duckdb.connect()), sliced=halves).for_emotions(["sad"])
    scope = scope.bind(
        counts="(select range as doc, 1 as word_id, 1 as n, false as is_pair from range(4))",
        weights="(select 1 as word_id, 1 as idf, 1 as weight_1)",
        chosen_method="(select 1 as method_id, 1 as exponent, true as damps_counts)",
    )
    assert "union all" in scope.select("sums")
    for each in (scope, scope.using(matches="matches")):
        assert each.value("list(doc order by doc)", "sums") == [0, 1, 2, 3]
