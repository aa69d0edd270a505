from support import ROOT

from emosql.engine import statements
from emosql.engine.statements import Sql, render


def rendered(monkeypatch, text, tables=None, **values):
    monkeypatch.setattr(statements, "source", lambda name: text)
    return " ".join(render(text, 2, tables or {}, values).split())


def test_a_line_with_k_is_repeated_and_a_fold_joins(monkeypatch):
    text = "select\n  a_k / sum_over_k(f(a_k)) as b_k,  -- not_k\n  c\nfrom t"
    total = "((f(a_1)) + (f(a_2)))"
    assert (
        rendered(monkeypatch, text)
        == f"select a_1 / {total} as b_1, a_2 / {total} as b_2, c from t"
    )


def test_a_files_own_step_hides_a_binding(monkeypatch):
    text = "with a as (select 1 from b) select 1 from a"
    assert (
        rendered(monkeypatch, text, {"a": "x", "b": "y"})
        == "with a as (select 1 from y as b) select 1 from a"
    )


def test_values_are_never_read_as_sql(monkeypatch):
    text = "select $a, $b, $c"
    assert rendered(monkeypatch, text, a="it's $b from counts", b=Sql("x"), c=[1, None]) == (
        "select 'it''s $b from counts', x, [1, null]"
    )


def test_no_two_files_share_a_name():
    assert len(list((ROOT / "sql").rglob("*.sql"))) == len(statements._files())
