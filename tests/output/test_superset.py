"""A real Superset imports the dashboard, draws it in a browser, and runs the manual's queries."""

import re
import shutil
from pathlib import Path

import pandas as pd
import pytest
from superset_server import running
from support import AWKWARD, EMOTIONS, ROOT, SAMPLE, SAMPLE_EMOTIONS, assert_close, documents, need

from emosql.output.superset.bundle import OPTIONS

pytestmark = pytest.mark.engines

TREND, VOLUME, MIX = "Reactions over time", "Stories behind each bar", "The average story"
WORDS, ACCURACY = "Telling words", "How well do the words predict reactions?"
STORIES, AUDIENCES = "Stories with the strongest reactions", "How audiences differ"
OF_STORIES = {TREND, VOLUME, MIX, STORIES, AUDIENCES}
ALL = {*OF_STORIES, WORDS, ACCURACY}
MARKUP = ["<b>bold</b>", "<img>", "{{ 7 * 7 }}", "{% if", "**a**, b", "50%", "😂"]


@pytest.fixture(scope="module")
def superset(tmp_path_factory):
    programs = ROOT / ".venv" / "tools" / "superset" / "bin"
    need(programs.is_dir(), "Superset, which make test-engines installs,")
    with running(programs, tmp_path_factory.mktemp("superset")) as server:
        yield server
    assert "Refused a connection" not in (server.folder / "log").read_text()


@pytest.fixture
def publish(superset, tmp_path):
    """Publishes to the folder that Superset runs in, and imports."""

    def run(database, snapshot=None):
        database.publish(
            snapshot or superset.folder / f"{tmp_path.name}.duckdb", superset="dashboard.zip"
        )
        return superset.imported(Path("dashboard.zip"))

    return run


@pytest.fixture
def opened(superset):
    chromium = need(shutil.which("chromium"), "Chromium")
    return lambda dashboard: superset.opened(dashboard, chromium)


def assert_draws(shown, charts):
    assert set(shown.titles.values()) == charts
    for title in charts:
        assert shown.rows(title), title
        assert shown.chart(title).locator("canvas, table").count(), title
    assert all(answer.ok for answer in shown.answers.values())  # the filters' too


def mix(shown):
    return {row["emotion"]: row["mean_share"] for row in shown.rows(MIX)}


def assert_mix(shown, database, where):
    means = database.query(f"from document_emotions where {where}")[SAMPLE_EMOTIONS].mean()
    assert_close([mix(shown)[emotion] for emotion in SAMPLE_EMOTIONS], means)


def test_every_chart_and_filter(sample, publish, opened):
    sample.build(audience="page")
    sample.evaluate(save="first", method="refined")
    sample.predict(pd.read_csv(SAMPLE).assign(page="north"), save="drafts")
    with opened(publish(sample)[0]) as shown:
        assert_draws(shown, ALL)
        assert_mix(shown, sample, "series = 'voted'")
        assert sum(row["stories"] for row in shown.rows(VOLUME)) == 264
        assert [row["audience"] for row in shown.rows(AUDIENCES)] == ["north", "south"]
        assert [row["name"] for row in shown.rows(ACCURACY)] == ["first"]
        assert {row["emotion"] for row in shown.rows(STORIES)[:5]} == set(SAMPLE_EMOTIONS)

        shown.choose("Series", "drafts", OF_STORIES)
        assert_mix(shown, sample, "series = 'drafts'")
        shown.choose("Series", "voted", OF_STORIES)
        shown.choose("Audience", "south", OF_STORIES)
        assert_mix(shown, sample, "series = 'voted' and page = 'south'")
        middle = sample.query("select median(published_at)::date::varchar as day from documents")[
            "day"
        ].item()
        shown.choose_dates(f" : {middle}", OF_STORIES)
        assert_mix(
            shown, sample, f"series = 'voted' and page = 'south' and published_at < '{middle}'"
        )
        shown.choose("Emotion", "sad", {*OF_STORIES, WORDS})
        assert [row["emotion"] for row in shown.rows(WORDS)] == ["sad"]
        assert [row["place"] for row in shown.rows(STORIES)[:3]] == [1, 2, 3]
        assert_draws(shown, ALL)


def test_24_awkward_names_stay_text(db, publish, opened):
    names = [*AWKWARD, *MARKUP, *map(str, range(11))]
    frame = pd.DataFrame(
        {
            "text": f"{name} filler{copy}",
            "published_at": f"2021-03-{10 + copy}",
            "{{ page": MARKUP[copy],
        }
        | {emotion: 9 if emotion == name else 1 for emotion in names}
        for name in names
        for copy in range(4)
    )
    db.load(frame, emotions=names, tokenizer="whitespace", audience="{{ page")
    with opened(publish(db)[0]) as shown:
        assert_draws(shown, ALL)
        assert {name.replace("\u200b", "") for name in mix(shown)} == set(names)
        for title in (WORDS, STORIES):
            assert "<b>bold</b>" in shown.chart(title).inner_text().replace("\u200b", "")
            assert not shown.chart(title).locator("td b, td img").count()
        for title in (TREND, AUDIENCES):
            shown.chart(title).locator("canvas").hover()
            tooltip = shown.page.locator(".echarts-tooltip:visible").last
            assert "img>" in tooltip.inner_text()
            assert not tooltip.locator("b, img").count()
        shown.choose("Audience", "{{ 7 * 7 }}", OF_STORIES)
        assert sum(row["stories"] for row in shown.rows(VOLUME)) == 24


def test_one_story_with_no_date_and_nothing_saved(db, publish, opened):
    db.load(documents(("alone", 1, 2, 3)), emotions=EMOTIONS)
    with opened(publish(db)[0]) as shown:
        assert_draws(shown, {MIX, WORDS, ACCURACY, STORIES})
        assert "Not measured yet" in shown.chart(ACCURACY).inner_text()


def test_only_a_lexicon_and_then_its_predictions(db, publish, opened):
    Path("words.tsv").write_text("flood\tfear\t1\npuppy\tjoy\t1\n")
    db.load(lexicon="words.tsv")
    with opened(publish(db)[0]) as shown:
        assert_draws(shown, {WORDS, ACCURACY})
        assert {row["words"] for row in shown.rows(WORDS)} == {"flood", "puppy"}
    db.predict(SAMPLE, save="drafts", date="published_at")
    with opened(publish(db)[0]) as shown:
        assert_draws(shown, ALL - {AUDIENCES})


def test_a_snapshot_elsewhere_is_connected_once_and_updated(sample, superset, publish, opened):
    def counts():
        return [
            superset.call("get", f"{kind}/")["count"]
            for kind in ("dashboard", "chart", "dataset", "database")
        ]

    snapshot = Path("bi.duckdb").absolute()
    dashboard, database = publish(sample, snapshot)
    superset.call(
        "put", f"database/{database}", json={"sqlalchemy_uri": f"duckdb:///{snapshot}?{OPTIONS}"}
    )
    before = counts()
    sample.remove(where="page = 'north'")
    assert publish(sample, snapshot) == (dashboard, database)
    assert counts() == before

    sample.remove(where="text ilike '%flood%'")
    sample.publish(snapshot)
    other_dashboard, other_database = publish(sample, superset.folder / "bi.duckdb")
    assert other_dashboard != dashboard and other_database != database
    with opened(dashboard) as shown:
        assert_draws(shown, ALL - {AUDIENCES})
        assert_mix(shown, sample, "series = 'voted'")


@pytest.mark.parametrize("page", ["README.md", "docs/sql.md", "docs/questions.md", "docs/bi.md"])
def test_the_manuals_queries_in_sql_lab(sample, superset, publish, page):
    _, database = publish(sample)
    blocks = re.findall(r"```sql\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    answers = {
        query: superset.sql_lab(database, query) for query in "".join(blocks).split(";")[:-1]
    }
    assert answers
    assert not {query: answer for query, answer in answers.items() if not answer.get("data")}
