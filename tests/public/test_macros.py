import duckdb
import pandas as pd
import pytest
from support import EMOTIONS, METHODS, SAMPLE_EMOTIONS, VIEWS, assert_close, documents, rows

from emosql.public.macros import MACROS

TEXTS = ["Volunteers rescue puppy, puppy! Teacher", "Council hid flood warning", "zzz", None]


@pytest.mark.parametrize("options", [{}, {"pairs": True, "amplify": 2}, {"stem": "english"}])
def test_every_macro_gives_the_numbers_of_predict(sample, options):
    sample.build(**options)
    posts = pd.DataFrame({"id": list("dcba"), "text": TEXTS})
    sample.connection.register("posts", posts)
    for method in METHODS:
        expected = sample.predict(posts, method=method)
        table = sample.query(f"from predict_table('posts', method := '{method}')")
        pd.testing.assert_frame_equal(table, expected, atol=1e-9)
        first = expected.loc[0, SAMPLE_EMOTIONS].astype(float)
        call = f"('{TEXTS[0]}', method := '{method}')"
        assert_close(sample.query(f"from predict{call}").probability, first)
        assert_close(
            sample.query(f"select shares.* from (select reactions{call} as shares)").iloc[0], first
        )
        parts = sample.query(f"from explain_prediction{call}")
        assert_close(parts.groupby("emotion", sort=False).contribution.sum(), first)
        if "stem" not in options:
            words = f"(['Volunteers', 'rescue', 'puppy', 'puppy', 'teacher'], method := '{method}')"
            assert_close(sample.query(f"from predict_words{words}").probability, first)
        top = sample.query(f"from top_words('sad', 4, method := '{method}')")
        expected = sample.words(emotion="sad", top=4, method=method).drop(
            columns=["emotion", "method"]
        )
        pd.testing.assert_frame_equal(top, expected)


def test_no_known_word_gives_nulls(sample):
    for call in ("predict('zzz')", "predict(null)", "predict('')", "predict_words([])"):
        assert rows(sample, f"from {call}") == [(emotion, None) for emotion in SAMPLE_EMOTIONS]


def test_the_default_method_is_the_databases(sample):
    sample.build(method="rtf")
    assert rows(sample, "from predict('fraud')") == rows(
        sample, "from predict('fraud', method := 'rtf')"
    )


def test_a_python_tokenizer_is_never_replaced_by_another(db):
    db.load(documents(("北京的学生", 1, 2, 7)), emotions=EMOTIONS, tokenizer="rjieba")
    assert_close(db.query("from predict('学生们')").probability, [0.1, 0.2, 0.7])
    with duckdb.connect(str(db.path), read_only=True) as client:
        assert client.execute(
            "select count(probability) from predict_words(['学生'])"
        ).fetchall() == [(3,)]
        for call in ("predict('学生')", "explain_prediction('学生')", "predict_table('documents')"):
            with pytest.raises(duckdb.Error, match=r"needs Python.*predict_words.*ngrams"):
                client.execute(f"from {call}").fetchall()


def test_everything_public_has_a_comment(sample):
    sample.predict(pd.DataFrame({"text": ["fraud"], "reach": [1], "name": ["x"]}), save="today")
    public = "where database_name = 'emosql' and schema_name = 'main' and not internal"
    views = dict(rows(sample, f"select view_name, comment from duckdb_views() {public}"))
    assert set(views) == set(VIEWS)
    macros = rows(sample, f"select function_name, comment from duckdb_functions() {public}")
    assert len(macros) == len(MACROS)
    columns = rows(sample, f"select column_name, comment from duckdb_columns() {public}")
    assert len(columns) > 80
    assert all(comment for _, comment in [*views.items(), *macros, *columns])
