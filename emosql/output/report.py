"""Gathers what the report shows, and fills in its template."""

from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

from rich.cells import cell_len, set_cell_size

from emosql.analysis import evaluation, trends, words
from emosql.engine.duck import DuckScope
from emosql.errors import EmosqlError
from emosql.messages import progress
from emosql.model.methods import METHODS, RTF
from emosql.output import charts, drawing, timelines
from emosql.output.charts import records
from emosql.printable import printable
from emosql.store.database import Store
from emosql.store.files import replacing

MOST_BYTES = 3_900_000
MOST_WORDS = 50_000
TELLING_WORDS = 12
DIVIDING_WORDS = 3
MOST_AUDIENCES = 20
MOST_PREDICTED_SERIES = 3
MOST_PEAKS = 6
STORIES = 3
QUOTED_WIDTH = 140  # in Latin letters

Part = dict[str, Any]


def write(store: Store, target: Path, subject: trends.Subject, title: str | None) -> None:
    store.require_documents("report")
    if store.settings.only_method:
        raise EmosqlError(
            f"{store.path} has only a lexicon, and a report is about voted documents. "
            "Load some, or draw saved predictions with: emosql trend --plot FILE"
        )
    scope, among, learned = _chosen(store, subject)
    [facts] = records(scope, "report_facts")
    page: Part = {
        "title": title or "How readers react",
        "subject": subject,
        "facts": facts,
        "names": store.settings.emotions,
        "means": dict(zip(store.settings.emotions, facts["means"], strict=True)),
        "colour": timelines.colour,
        "is_stemmed": bool(store.settings.tokenizer.stem),
        "test": _test(store, among),
        "trend": _trend(store, scope, subject) if facts["first_day"] else None,
    }
    # The best of thousands of words always look telling, even in noise.
    if not page["test"] or page["test"]["verdict"]["help"] != "nothing":
        page["telling"] = store.engine.records(words.most_telling(learned, None, TELLING_WORDS))
    if store.settings.audience:
        page["audiences"] = records(scope.given(most_audiences=MOST_AUDIENCES), "report_audiences")
        page["audience_column"] = store.settings.audience
        page["dividing"] = _dividing(store, learned) if "telling" in page else []
    progress(f"Writing {target}")
    with replacing(target) as draft:
        draft.write_bytes(_with_dictionary(page, learned))


def _chosen(store: Store, subject: trends.Subject) -> tuple[DuckScope, str | None, DuckScope]:
    """A scope of the chosen documents, their table if they are not all, and what they teach."""
    scope = trends.followed(store, subject)
    if not subject.choice:
        return scope, None, words.narrowed(store, RTF)
    among = scope.keep("reported_documents").relation("reported_documents")
    scope = scope.bind(voted=among)
    if not scope.value("count(*)", "training"):
        raise EmosqlError(f"There are no voted documents {subject.choice}, and so no report.")
    return scope, among, words.narrowed(store, RTF, f"id in (select id from {among})")


def _test(store: Store, among: str | None) -> Part | None:
    plan = evaluation.Plan(evaluation.checked_methods(store, []))
    try:
        result = evaluation.on_held_out(store, plan, among=among)
    except EmosqlError:  # too few texts to hold any out; the page says so
        return None
    method, names = store.settings.default_method, store.settings.emotions
    scope = result.scope.given(default_method=method).keep("by_method")
    cells = records(scope, "confusion")
    confusion = {
        (row["actual"], row["predicted"]): row["documents"]
        for row in cells
        if row["method"] == method
    }
    plain = (row for row in cells if row["method"] == evaluation.BASELINE)
    return {
        "tested_on": result.tested_on,
        "verdict": records(scope, "verdict")[0],
        "plain_answer": max(plain, key=lambda row: row["documents"])["predicted"],
        "methods": records(scope, "by_method"),
        "about": {name: each.about for name, each in METHODS.items()},
        "confusion": [[confusion.get((row, column), 0) for column in names] for row in names],
    }


def _trend(store: Store, scope: DuckScope, subject: trends.Subject) -> Part:
    drawn = scope.given(most_series=MOST_PREDICTED_SERIES).using(followed="reported_rows")
    every = drawn.given(fewest_documents=trends.FEWEST_DOCUMENTS).value("every", "report_period")
    subject = replace(subject, every=every)
    drawn = trends.with_periods(store, drawn, subject)
    voted = drawn.bind(periods=drawn.where("periods", "series = 'voted'"))
    voted = voted.given(most_peaks=MOST_PEAKS, how_many=STORIES).keep("peaks")
    peaks = records(voted, "peaks")
    told = records(voted.keep("report_featured").using(featured="report_featured"), "stories")
    stories = {
        key: [_quoted(row) for row in rows]
        for key, rows in groupby(told, lambda row: (row["period"], row["emotion"]))
    }
    labels = []
    for number, peak in enumerate(peaks, 1):
        peak["stories"] = stories.get((peak["period"], peak["emotion"]), [])
        text = f"{charts.short_date(peak['period'], every)} ({number})"
        line = peak["emotion_id"] - 1
        labels.append(timelines.Label(peak["period"], line, peak["share"], text, str(number)))
    timeline = charts.shares_over_time(drawn, subject, labels)
    return {
        "every": every,
        "peaks": peaks,
        "fewest_documents": trends.FEWEST_DOCUMENTS,
        "chart": timelines.spec(timeline, columns=1, legend=False),
        "leads": {
            str(row["period"]): [row["emotion"], stories.get((row["period"], row["emotion"]), [])]
            for row in records(voted, "leading_emotions")
        },
    }


def _quoted(story: Part) -> Part:
    """The start of the text. Each --text column is a line of it, the headline first."""
    lines = (printable(line).strip() for line in (story["text"] or "")[:1000].splitlines())
    text = " · ".join(filter(None, lines))
    if cell_len(text) > QUOTED_WIDTH:
        text = set_cell_size(text, QUOTED_WIDTH)
        last_space = text.rfind(" ", -20)
        text = (text[:last_space] if last_space > 0 else text) + "…"
    return {"text": text, "share": round(story["share"], 3), "votes": round(story["votes"])}


def _dividing(store: Store, learned: DuckScope) -> list[Part]:
    assert store.settings.audience
    how_many = DIVIDING_WORDS if len(store.settings.emotions) <= 8 else 1
    select = words.most_dividing(store, learned, store.settings.audience, [], None, how_many)
    found = []
    for (emotion, word), rows in groupby(store.engine.rows(select), lambda row: row[:2]):
        most, *_, least = (row[3:6] for row in rows)
        if most[1] > least[1]:  # their usual moods can turn the plain shares around
            found.append({"emotion": emotion, "word": word, "ends": [most, least]})
    return found


def _with_dictionary(page: Part, learned: DuckScope) -> bytes:
    """The page, with as many of the commonest words as fit."""
    entries = learned.given(most_words=MOST_WORDS).rows("report_dictionary")
    known = entries[0][-1]
    while True:
        ranked = sorted(entries, key=lambda entry: entry[3])
        dictionary = [[word, documents, *shares] for word, documents, shares, *_ in ranked]
        html = drawing.filled("report.html", **page, dictionary=dictionary, words=known).encode()
        if len(html) <= MOST_BYTES or not entries:
            return html
        entries = entries[: int(len(entries) * (MOST_BYTES / len(html)) ** 2 * 0.97)]
