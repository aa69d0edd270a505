import random
import shutil
import subprocess
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright
from support import AWKWARD, EMOTIONS, cli, documents, need

import emosql
from emosql import EmosqlError
from emosql.output import report

pytestmark = pytest.mark.slow

HOSTILE = "<img src=x onerror=alert(1)></script><!--"
KOREAN = ["좋아요", "슬퍼요", "화나요", "기대 돼요"]
# The emotions, a word for each, and the options of the load. The second emotion has the peak.
CORPORA = {
    "english": (
        EMOTIONS,
        ["Donald Trump", "quake", "puppies"],
        {"stem": "english", "audience": "page"},
    ),
    "korean": (KOREAN, ["기부", "코로나 19", "폭행", "新冠 肺炎"], {"tokenizer": "whitespace"}),
    "many": ([f"feeling{n:02}" for n in range(24)], [f"topic{n:02}" for n in range(24)], {}),
}

# What reaches past the screen or out of its own box, unless it is in a table that scrolls.
CUT_OFF = """() => [...document.querySelectorAll('header *, main *')].filter((each) => {
  const box = each.getBoundingClientRect(), chart = each.closest('svg')?.getBoundingClientRect();
  if (!box.width || each.matches('.scroll')) return false;
  if (chart) return each.matches('text') && getComputedStyle(each).opacity !== '0'
    && (box.left < chart.left - 1 || box.right > chart.right + 1 || box.top < chart.top - 1 || box.height < 10);
  return each.scrollWidth > each.clientWidth + 1 || (!each.closest('.scroll') && box.right > innerWidth);
}).map((each) => each.outerHTML.slice(0, 80))"""


def news(emotions, words):
    """Twenty days of stories whose word gives their emotion away, and one day of bad news."""
    rng, rows = random.Random(0), []
    for number in range(600):
        day = 1 + number // 30
        topic = 1 if day == 12 else rng.randrange(len(emotions))
        votes = {name: rng.randint(0, 2) + 40 * (name == emotions[topic]) for name in emotions}
        text = f"{words[topic]} filler{rng.randrange(30)} filler{rng.randrange(30)}"
        if number == 340:
            text, votes[emotions[1]] = f"{words[1]} rare {HOSTILE}", 5000
        page = rng.choice(["north", "south"])
        if page == "south" and topic == 0:
            votes[emotions[2]] += 30
        rows.append({"text": text, "published_at": f"2021-03-{day:02}", "page": page} | votes)
    return pd.DataFrame(rows)


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """A corpus's database, with its report beside it."""

    @cache
    def make(name):
        emotions, words, options = CORPORA[name]
        database = emosql.connect(tmp_path_factory.mktemp(name) / "news.duckdb")
        database.load(news(emotions, words), emotions=emotions, **options)
        database.report(database.path.with_suffix(".html"), title=HOSTILE)
        return database

    return make


@pytest.fixture(scope="module")
def opened():
    chromium = need(shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium")

    @contextmanager
    def open_page(path, width=1280):
        """The page must ask for nothing else, and raise no error."""
        address = Path(path).with_suffix(".html").absolute().as_uri()
        page = browser.new_page(
            offline=True,
            viewport={"width": width, "height": 900},
            has_touch=width < 600,
            timezone_id="America/Los_Angeles",
        )
        events = []
        page.on("request", lambda request: events.append(request.url))
        page.on("pageerror", lambda error: events.append(error))
        page.goto(address)
        if page.locator("#chart").count():
            page.wait_for_selector("#chart svg")
        yield page
        assert events == [address]
        page.close()

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield open_page


def listed(page):
    return page.locator("#rows .word").all_inner_texts()


@pytest.mark.parametrize("name", CORPORA)
def test_nothing_is_cut_off_on_a_desk_a_phone_or_paper(made, opened, name):
    emotions = CORPORA[name][0]
    for width in (390, 1280):
        with opened(made(name).path, width) as page:
            assert page.inner_text("h1") == HOSTILE
            assert f"{emotions[1]} on 2021-03-12" in page.inner_text(".peaks h3")
            assert HOSTILE in page.inner_text(".peaks .stories li")
            label = page.locator("#chart .mark-text.role-mark text").last
            expect(label).to_have_text("1" if width == 390 else "12 Mar (1)")
            for summary in page.locator("summary").all():
                summary.click()
            assert page.evaluate(CUT_OFF) == []
            if width == 1280:
                page.pdf(path="report.pdf", format="A4")
    pdftotext = need(shutil.which("pdftotext"), "pdftotext")
    printed = subprocess.check_output([pdftotext, "-raw", "report.pdf", "-"], text=True)
    sheets = ["".join(sheet.split()) for sheet in printed.split("\f")]
    assert "Eachemotion" in sheets[0]
    [dictionary] = [sheet.partition("Lookupaword")[2] for sheet in sheets if "Lookupaword" in sheet]
    assert all(emotion.replace(" ", "") in dictionary for emotion in emotions)


def test_any_point_can_be_read_by_pointer_finger_or_keyboard(made, opened):
    def point(page):
        label = page.locator("#chart .mark-text.role-mark text").last
        label.scroll_into_view_if_needed()
        box = label.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] + 7

    with opened(made("english").path) as page:
        page.mouse.move(*point(page))
        expect(page.locator("#vg-tooltip-element")).to_contain_text("2021-03-12")
        expect(page.locator("#vg-tooltip-element")).to_contain_text("sad")
        page.focus("#period")
        page.keyboard.press("ArrowRight")
        assert page.inner_text("#when") == "2021-03-02: 30 documents"
    with opened(made("english").path, 390) as page:
        page.touchscreen.tap(*point(page))
        expect(page.locator("#when")).to_have_text("2021-03-12: 30 documents")
        assert HOSTILE in page.inner_text("#told")


def test_one_of_many_emotions_is_picked_out_and_the_word_stays_in_view(made, opened):
    with opened(made("many").path, 390) as page:
        bold = page.locator('#chart .mark-line path[stroke-width="2"]')
        expect(bold).to_have_count(1)
        page.get_by_role("button", name="All", exact=True).click()
        expect(bold).to_have_count(24)
        page.fill("#search", "topic23")
        expect(page.locator("#dictionary .hint")).to_be_visible()
        page.locator("#rows td").last.scroll_into_view_if_needed()
        assert page.locator("#rows th").bounding_box()["x"] >= 0
        assert page.inner_text("#rows th").split() == ["topic23", "feeling23"]


def test_a_plot_as_a_page_picks_out_a_line(awkward, opened):
    awkward.trend(plot="plot.html")
    with opened("plot.html") as page:
        hollow = page.locator('.role-mark path[opacity="0.55"]')
        expect(hollow).to_have_count(5 * len(AWKWARD))
        page.select_option("select", label="</script>")
        expect(hollow).to_have_count(5)


@pytest.mark.parametrize(
    ("name", "searches"),
    [
        (
            "english",
            {"puppy": ["puppi"], "Donald Trump": ["donald", "trump"], "#trump's": ["trump"]},
        ),
        ("korean", {"코로나19": ["코로나", "19"], "新冠肺炎": ["新冠", "肺炎"], "없는말": []}),
    ],
)
def test_a_search_finds_the_stem_or_the_parts(made, opened, name, searches):
    with opened(made(name).path) as page:
        height = page.evaluate("document.body.scrollHeight")
        for typed, words in searches.items():
            page.fill("#search", typed)
            assert listed(page) == words
            assert ("listed by its" if words else "Try") in page.inner_text("#found")
            assert page.evaluate("document.body.scrollHeight") == height


def test_the_dictionary_sorts_both_ways_and_has_pages(made, opened):
    with opened(made("english").path) as page:
        sad = page.locator(".words thead th", has_text="sad")
        sad.click()
        assert (listed(page)[0], sad.get_attribute("aria-sort")) == ("quak", "descending")
        page.uncheck("#common")
        assert listed(page)[0] == "rare"
        sad.click()
        assert sad.get_attribute("aria-sort") == "ascending"
        seen = listed(page)
        while page.is_enabled("#next"):
            page.click("#next")
            seen += listed(page)
        assert sorted(seen) == sorted(made("english").export(method="wide").word)


def test_the_verdict_and_the_audiences(made, opened):
    with opened(made("english").path) as page:
        assert "The model helps to predict" in page.inner_text("#trust h2")
        assert "rtf" not in page.inner_text("main")
        row = page.locator(".dividing tbody tr", has_text="happy").first.inner_text().split()
        assert row[0] in ("donald", "trump")
        assert row.index("south") < row.index("north")


def test_names_that_look_like_code_stay_text(awkward, opened):
    awkward.report("report.html")
    with opened("report.html") as page:
        assert sorted(page.locator(".emotion h3").all_inner_texts()) == sorted(AWKWARD)
        assert page.locator(".picker button").all_inner_texts()[1:] == AWKWARD
        page.fill("#search", "</SCR")
        assert listed(page) == ["</script>"]


def test_on_noise_it_says_that_the_words_predict_nothing(db, opened):
    rng = random.Random(0)
    frame = documents(
        *(
            (" ".join(f"w{rng.randrange(300)}" for _ in range(8)), 60, *rng.choices(range(40), k=2))
            for _ in range(2000)
        )
    )
    days = [f"2021-03-{rng.randint(1, 28):02}" for _ in frame.index]
    db.load(frame.assign(published_at=days), emotions=EMOTIONS)
    db.report("report.html")
    with opened("report.html") as page:
        assert page.inner_text("#trust h2") == "The words predict nothing"
        assert "always answering “angry”" in page.inner_text("#trust")
        assert page.locator(".emotion li, .peaks li").count() == 0


def test_a_report_on_a_part_knows_only_that_part(made, opened):
    database = made("english")
    choice = ["--match", "quakes", "--match", "puppy", "--where", "page = 'north'"]
    cli("report", *choice, "--title", "North", "--db", database.path)
    count = database.trend(match=["quakes", "puppy"], where="page = 'north'").documents.sum()
    with opened("report.html") as page:
        assert page.title() == "North"
        lead = f"{count} documents with “quakes” or “puppy”, where page = 'north'"
        assert page.inner_text(".lead").startswith(lead)
        assert "south" not in page.inner_text("main")
        page.fill("#search", "trump")
        assert listed(page) == []
    with pytest.raises(EmosqlError, match="no voted documents with “zzz”"):
        database.report("none.html", match="zzz")


def test_a_large_dictionary_is_cut_to_fit(db):
    rng = random.Random(0)
    text = " ".join(f"{rng.getrandbits(400):x}" for _ in range(40_000))
    frame = documents((text, 1, 2, 3)).assign(published_at="2021-03-01")
    db.load(frame, emotions=EMOTIONS, tokenizer="whitespace")
    db.report("report.html")
    assert report.MOST_BYTES / 2 < Path("report.html").stat().st_size < 4_000_000
    assert "commonest of 40,000 words" in Path("report.html").read_text(encoding="utf-8")


def test_facebook_s_first_peak_is_the_brussels_attacks(trained, opened):
    trained("facebook").report("report.html")
    with opened("report.html") as page:
        peak = page.inner_text(".peaks > li")
        assert "sad on 2016-03-22" in peak
        assert "Brussels" in peak


def test_one_undated_document_still_gets_a_page(db):
    db.load(documents(("alone", 1, 2, 3)), emotions=EMOTIONS)
    db.report("report.html")
    page = Path("report.html").read_text(encoding="utf-8")
    assert "too few different texts" in page
    assert "No voted document has a date" in page
