import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright
from support import AWKWARD, EMOTIONS, documents, need


def test_the_page_works_offline_and_keeps_text_as_text(awkward):
    chromium = need(shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium")
    awkward.report("report.html")
    address = Path("report.html").absolute().as_uri()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(offline=True)
        requests, errors = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(address)
        assert sorted(page.locator(".emotion h3").all_inner_texts()) == sorted(AWKWARD)
        assert page.locator(".methods tbody tr").count() == 7
        assert page.locator(".confusion tbody td").count() == len(AWKWARD) ** 2
        assert "</script>" in page.locator(".chart svg").text_content()
        page.get_by_role("button", name="=1+1").click()
        assert page.locator("#rows th").first.inner_text() == "=1+1"
        page.fill("#search", "</SCR")
        assert page.locator("#rows th").all_inner_texts() == ["</script>"]
        assert (requests, errors) == ([address], [])


def test_one_undated_document_still_gets_a_page(db):
    db.load(documents(("alone", 1, 2, 3)), emotions=EMOTIONS)
    db.report("report.html")
    page = Path("report.html").read_text(encoding="utf-8")
    assert "too few different texts" in page
    assert "No voted document has a date" in page
