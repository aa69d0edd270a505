"""Gathers what the report shows, and fills in its template."""

from pathlib import Path
from typing import Any

import jinja2

from emosql.analysis import evaluation, trends, words
from emosql.errors import EmosqlError
from emosql.messages import progress
from emosql.model.methods import RTF
from emosql.output import charts
from emosql.store.database import Store
from emosql.store.files import replacing
from emosql.store.info import info as describe

MOST_WORDS = 50_000  # keeps the page at a few megabytes
TELLING_WORDS = 12
MOST_PREDICTED_SERIES = 3


def write(store: Store, target: Path) -> None:
    store.require_documents("report")
    scope, settings = store.scope, store.settings
    [info] = _records(store, describe(store))
    telling = _records(store, words.most_telling(words.narrowed(store, RTF), None, TELLING_WORDS))
    emotions = [
        {
            "name": name,
            "colour": charts.COLOURS[number % len(charts.COLOURS)],
            "mean": scope.value(f"mean_{number + 1}", "summary"),
            "words": [row for row in telling if row["emotion"] == name],
        }
        for number, name in enumerate(settings.emotions)
    ]
    shares = ", ".join(f"cast(100 * rtf_{n + 1} as integer)" for n in range(len(emotions)))
    lifts = ", ".join(f"lift_{n + 1}" for n in range(len(emotions)))
    dictionary = store.engine.rows(
        f"select word, doc_freq, {shares} from (from {scope.where('model', 'not is_pair')} "
        f"order by doc_freq desc, word limit {MOST_WORDS}) order by greatest({lifts}) desc, word"
    )
    page = {"info": info, "emotions": emotions, "dictionary": dictionary, "title": store.path.stem}
    page |= _accuracy(store) | _trend(store, info)
    progress(f"Writing {target}")
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parents[1] / "assets"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    with replacing(target) as draft:
        draft.write_text(templates.get_template("report.html").render(page), encoding="utf-8")


def _records(store: Store, select: str) -> list[dict[str, Any]]:
    rows = store.engine.rows(select)
    names = [column[0] for column in store.engine.connection.description]
    return [dict(zip(names, row, strict=True)) for row in rows]


def _accuracy(store: Store) -> dict[str, Any]:
    try:
        result = evaluation.on_held_out(
            store, evaluation.Plan(evaluation.checked_methods(store, []))
        )
    except EmosqlError:  # too few texts to hold any out; the page says so
        return {"methods": []}
    confusion = {
        (row["actual"], row["predicted"]): row["documents"]
        for row in _records(store, result.table("confusion"))
        if row["method"] == store.settings.method
    }
    names = store.settings.emotions
    return {
        "tested_on": result.tested_on,
        "methods": _records(store, result.table("summary")),
        "confusion": [[confusion.get((row, column), 0) for column in names] for row in names],
    }


def _trend(store: Store, info: dict[str, Any]) -> dict[str, Any]:
    if info["first_published"] is None:
        return {}
    days = (info["last_published"] - info["first_published"]).days
    # Few documents a day would draw noise.
    every = (
        "month" if days > 730 else "week" if days > 180 or info["documents"] < 20 * days else "day"
    )
    latest = f"select name from {store.scope.relation('saved')} group by name order by max(saved_at) desc"
    shown = f"series = 'voted' or series in ({latest} limit {MOST_PREDICTED_SERIES})"
    scope = trends.periods(store, [], shown, None, every)
    if not scope.value("count(*)", "periods"):
        return {}
    return {"every": every, "trend": charts.svg(charts.trend(scope, width=860))}
