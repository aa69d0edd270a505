from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from support import AWKWARD, METHODS, SAMPLE_EMOTIONS, assert_close, cli, cli_rows, rows

from emosql import EmosqlError

POSTS = pd.DataFrame({
    "id": ["b", "a", "b", "c"],
    "text": ["Bribes scandal zzz zzz", "Llama steals pizza", None, "zzz"],
    "published_at": ["2026-05-01", "2026-05-01", "2026-05-02", None],
    "page": ["cnn", "bbc", "cnn", "bbc"],
    "angry": [1, 2, 3, 4],
})  # fmt: skip


def test_a_row_per_input_row_in_order(sample, caplog):
    result = sample.predict(POSTS, keep=["page", "angry"])
    assert list(result) == [
        "id",
        *SAMPLE_EMOTIONS,
        "dominant",
        "distinctive",
        "coverage",
        "page",
        "input_angry",
    ]
    assert list(result.id) == ["b", "a", "b", "c"]
    assert list(result.dominant[:2]) == ["angry", "amused"]
    assert list(result.coverage) == [0.5, 1, 0, 0]
    assert list(result.input_angry) == [1, 2, 3, 4]
    assert result.loc[2:, [*SAMPLE_EMOTIONS, "dominant", "distinctive"]].isna().all(axis=None)
    assert "2 documents had no word" in caplog.text


def test_a_score_never_depends_on_its_neighbours(sample):
    for method in METHODS:
        alone, together = (sample.predict(posts, method=method) for posts in (POSTS[:1], POSTS))
        assert_close(alone[SAMPLE_EMOTIONS], together[SAMPLE_EMOTIONS][:1])


def test_text_files_lines_and_standard_input(sample):
    Path("story.txt").write_text("Llama,\nsteals pizza\n")
    assert [(row["id"], row["coverage"]) for row in cli_rows("predict", "story.txt")] == [
        ("story.txt", 1)
    ]
    assert list(sample.predict("story.txt", "story.txt", lines=True).id) == ["1", "2", "3", "4"]
    piped = cli_rows("predict", "-", input='"fraud\n\nllama, pizza\n')
    assert [row["dominant"] for row in piped] == ["angry", None, "amused"]
    assert "fraud [red] " in cli("predict", "-", input="fraud [red]\x1b[2J\n").stdout


def test_a_file_with_no_rows(sample):
    Path("none.csv").write_text("id,text\n")
    assert cli_rows("predict", "none.csv") == []


@pytest.mark.parametrize(
    ("name", "reader"),
    [
        ("out.csv", pd.read_csv),
        ("out.parquet", pd.read_parquet),
        ("out.jsonl", lambda path: pd.read_json(path, lines=True, precise_float=True)),
        ("out.xlsx", lambda path: pd.read_excel(path, engine="openpyxl")),
    ],
)
def test_output_files(sample, name, reader):
    assert sample.predict(POSTS, output=name, keep="page") is None
    pd.testing.assert_frame_equal(
        reader(name), sample.predict(POSTS, keep="page"), check_dtype=False
    )


def test_saving_a_name_again_replaces_it(sample):
    sample.predict(POSTS, save="today")
    sample.predict(POSTS[:1].assign(reach=7), save="other", method="rtf")
    sample.predict(POSTS[:2], save="today")
    saved = "select name, method, id, day(published_at), page, reach, dominant from predictions order by all"
    assert rows(sample, saved) == [
        ("other", "rtf", "b", 1, "cnn", 7, "angry"),
        ("today", "refined", "a", 1, "bbc", None, "amused"),
        ("today", "refined", "b", 1, "cnn", None, "angry"),
    ]
    assert "reach" not in sample.query("from documents")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "magic"}, 'no method "magic"'),
        ({"idf": "batch"}, "--idf batch goes with --method tfidf"),
        ({"output": "out.doc"}, "End its name in"),
        ({"output": "gone/out.csv"}, "no folder gone"),
        ({"keep": "nope"}, 'no column "nope"'),
        ({"save": "voted"}, "--save needs a name"),
    ],
)
def test_refusals(sample, options, message):
    with pytest.raises(EmosqlError, match=message):
        sample.predict(POSTS, **options)


@pytest.mark.parametrize("method", METHODS)
def test_the_parts_of_an_explanation_add_up_to_the_score(sample, method):
    texts = ["Council hid flood bribes, audit finds fraud fraud", "Goat rescue in the flood school"]
    explained = sample.explain(texts, method=method)
    by_emotion = explained.groupby(["number", "emotion"], sort=False)
    predicted = sample.predict(pd.DataFrame({"text": texts}), method=method)[SAMPLE_EMOTIONS]
    assert_close(by_emotion.contribution.sum(min_count=1), predicted.to_numpy().ravel())
    assert_close(by_emotion.probability.first(), predicted.to_numpy().ravel())
    means = dict(rows(sample, "select emotion, avg(share) from ratings group by 1"))
    assert_close(explained.training_mean, explained.emotion.map(means))


def test_a_floored_score_is_explained_too(sample):
    explained = sample.explain("bribes fraud scandal audit hid boss")
    assert "(floor at zero)" in set(explained.word)
    by_emotion = explained.groupby("emotion")
    assert_close(by_emotion.contribution.sum(), by_emotion.probability.first())


def test_explain_shows_drafts_side_by_side(sample):
    shown = cli("explain", "fraud", "zzz").stdout
    assert all(
        part in shown for part in ("training mean", "text 2", "= score", "Text 2 has no word")
    )


def test_explain_lists_the_words_that_it_did_not_know(sample):
    explained = sample.explain(pd.Series(["Zzz fraud yyy zzz", "fraud", None]))
    assert explained.groupby("number").unknown_words.first().fillna("").tolist() == [
        "zzz yyy",
        "",
        "",
    ]
    assert "Unknown words: zzz, yyy" in cli("explain", "Zzz fraud yyy").stdout


def test_appending_makes_one_series(sample):
    sample.predict(POSTS[:2], save="nightly")
    sample.predict(POSTS[1:].drop(index=2).assign(text="fraud"), save="nightly", append=True)
    assert rows(sample, "select id, dominant from predictions order by id") == [
        ("a", "angry"),
        ("b", "angry"),
        ("c", "angry"),
    ]
    sample.predict(pd.DataFrame({"text": ["fraud"]}), save="unnamed")
    for text in ("fraud", "llama", "llama"):  # with no id, each night's first row is another row
        sample.predict(pd.DataFrame({"text": [text]}), save="unnamed", append=True)
    assert rows(sample, "select text from predictions where name = 'unnamed' order by 1") == [
        ("fraud",),
        ("llama",),
    ]
    with pytest.raises(EmosqlError, match="--append goes with --save"):
        sample.predict(POSTS, append=True)


def test_a_kept_column_cannot_change_the_order(sample):
    assert list(sample.predict(POSTS.assign(doc=[4, 3, 2, 1]), keep="doc").doc) == [4, 3, 2, 1]


@pytest.mark.parametrize("method", ["refined", "rtf-min", "wide"])
def test_export(sample, method):
    cli("export", "--method", method, "-o", "out.parquet")
    view = {"rtf-min": "min"}.get(method, method)
    own = "columns(lambda name: name not in ('intercept', 'mean_share', 'tokenizer'))"
    assert rows(sample, f"select {own} from 'out.parquet' order by all") == rows(
        sample, f"from dictionary_{view} order by all"
    )


def test_users_text_stays_text_in_views_and_sheets(awkward):
    assert list(awkward.query("from dictionary_wide"))[3:] == AWKWARD
    assert set(awkward.query("from documents")['=2+2"</script>']) == set(AWKWARD)
    posts = pd.DataFrame({"id": AWKWARD, "text": AWKWARD})
    assert list(awkward.predict(posts, save="=1+1").dominant) == AWKWARD
    assert rows(awkward, "select word from top_words('a\"b', 1)") == [('a"b',)]
    awkward.export("wide.xlsx", method="wide")
    awkward.predict(posts, output="scores.xlsx")
    for name, times in (("wide.xlsx", 3), ("scores.xlsx", 4)):
        cells = [cell for row in openpyxl.load_workbook(name).active for cell in row]
        assert {cell.data_type for cell in cells} == {"s", "n"}
        assert sum(cell.value == "=1+1" for cell in cells) == times
