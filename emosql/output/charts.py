"""What the plots show: trends, a model's accuracy over time, and sweeps."""

from collections.abc import Sequence
from datetime import date
from textwrap import wrap
from typing import Any

from emosql.analysis.evaluation import BASELINE, Evaluation
from emosql.analysis.trends import FEWEST_DOCUMENTS, Subject
from emosql.engine.duck import DuckScope
from emosql.errors import EmosqlError
from emosql.model.methods import METHODS
from emosql.output import timelines
from emosql.output.timelines import COLOURS, Label, Period, Spec, Timeline
from emosql.printable import printable

MOST_LABELS = 5


def records(scope: DuckScope, name: str) -> list[dict[str, Any]]:
    return scope.engine.records(f"from {scope.relation(name)}")


def trend(scope: DuckScope, subject: Subject) -> Spec:
    """A panel per series and slice or, for one emotion, a line for each."""
    labels = []
    if scope.value("count(distinct (series, slice))", "periods") == 1:
        for peak in records(scope.given(most_peaks=MOST_LABELS), "peaks"):
            line = 0 if subject.emotion else peak["emotion_id"] - 1
            text = short_date(peak["period"], subject.every)
            labels.append(Label(peak["period"], line, peak["share"], text, text))
    timeline = shares_over_time(scope, subject, labels)
    title = f"{subject.emotion or 'Emotions'} by {subject.every}"
    title += f" and {subject.by}" if subject.by else ""
    title += f", in documents {subject.choice}" if subject.choice else ""
    return _titled(timeline, title, "Bands are 95% margins.")


def shares_over_time(scope: DuckScope, subject: Subject, labels: Sequence[Label]) -> Timeline:
    numbers = range(len(scope.emotions))
    asked = [n for n in numbers if subject.emotion in (None, scope.emotions[n])]
    rows = records(scope, "ordered_periods")
    has_series = any(row["series"] != "voted" for row in rows)
    groups: dict[str, list[Period]] = {}
    for row in rows:
        series = "Votes" if row["series"] == "voted" else f"Predicted: {row['series']}"
        parts = [series] * (has_series or not subject.by)
        parts += [_slice_name(row["slice"])] * bool(subject.by)
        periods = groups.setdefault(" · ".join(parts), [])
        periods.append(
            Period(
                row["period"],
                row["documents"],
                [len(groups) - 1] if subject.emotion else numbers,
                [row[f"share_{n + 1}"] for n in asked],
                [row[f"margin_{n + 1}"] for n in asked],
            )
        )
    if not subject.emotion:
        panels = {"": groups["Votes"]} if list(groups) == ["Votes"] else groups
        return Timeline(
            scope.emotions, panels, subject.every, "Emotion", "Mean share", labels=labels
        )
    if len(groups) > len(COLOURS):
        raise EmosqlError(
            f"A plot takes up to {len(COLOURS)} lines, and this would have {len(groups)}. "
            "Change --match, --where or --by."
        )
    together = {"": [period for periods in groups.values() for period in periods]} if groups else {}
    return Timeline(list(groups), together, subject.every, "Group", "Mean share", labels=labels)


def _slice_name(value: object) -> str:
    return "(none)" if value is None else str(value)


def short_date(start: date, every: str) -> str:
    return f"{start:%b %Y}" if every == "month" else f"{start.day} {start:%b}"


def staleness(result: Evaluation, default_method: str) -> Spec:
    """Pearson per period, of the methods that were named or else the default, and the baseline."""
    plan = result.plan
    assert plan.every
    names = list(plan.methods) if len(plan.methods) <= len(METHODS) else [default_method, BASELINE]
    panels: dict[str, list[Period]] = {}
    for row in records(result.scope, "by_method"):
        if row["method"] in names and row["period"]:
            line = names.index(row["method"])
            panels.setdefault(_slice_name(row["slice"]) if plan.by else "", []).append(
                Period(row["period"], row["documents"], [line], [row["pearson"]], [row["margin"]])
            )
    title = f"Accuracy by {plan.every}" + (f" and {plan.by}" if plan.by else "")
    return _titled(
        Timeline(names, panels, plan.every, "Method", "Pearson", ".2f"),
        f"{title}, on {result.tested_on}",
        "A method beats the baseline where its band, the 95% margin, is clear of it.",
    )


def _titled(timeline: Timeline, title: str, about_bands: str) -> Spec:
    chart = timelines.spec(timeline)
    names, picked, _ = chart["params"]
    picked["bind"] = {
        "input": "select",
        "name": "Pick out ",
        "options": list(range(-1, len(timeline.names))),
        "labels": ["(all)", *names["value"]],
    }
    subtitle = f"Hollow points have under {FEWEST_DOCUMENTS} documents."
    subtitle += f" {about_bands}" * timeline.has_bands
    lines = wrap(printable(title), 84, max_lines=3, placeholder="…")
    return chart | {"title": {"text": lines, "subtitle": subtitle, "fontSize": 17, "offset": 16}}


def sweep(scope: DuckScope, methods: Sequence[str]) -> Spec:
    """Each measure against the training share, with a line per method."""
    measures = {
        "train_pearson": "Pearson, training part",
        "test_pearson": "Pearson, test part",
        "kept": "Words in the dictionary",
        "train_accuracy": "Accuracy, training part",
        "test_accuracy": "Accuracy, test part",
        "pruned_share": "Share of words pruned",
    }
    rows = sorted(records(scope, "sweep"), key=lambda row: methods.index(row["method"]))
    for row in rows:
        if row["method"] == BASELINE:
            row["kept"] = row["pruned_share"] = None
        else:
            row["kept"] = row["words"] - row["pruned"]
    share = {"field": "share", "type": "quantitative", "title": "Training share"}
    encoding = {
        "x": share | {"axis": {"format": "%"}},
        "y": {"field": "value", "type": "quantitative", "title": None, "scale": {"zero": False}},
        "color": {"field": "method", "scale": {"domain": methods, "range": COLOURS}},
        # Methods often agree exactly. Thinner lines lie on thicker ones, so all show.
        "strokeWidth": {
            "field": "method",
            "scale": {"type": "ordinal", "domain": methods, "range": [8, 4.5, 2, 5, 2, 1.5]},
        },
    }

    def panel(measure: str) -> Spec:
        values = [
            {"share": row["training_share"], "method": row["method"], "value": row[measure]}
            for row in rows
            if row[measure] is not None
        ]
        return {
            "title": measures[measure],
            "data": {"values": values},
            "mark": {"type": "line", "tooltip": True},
            "encoding": encoding,
            "width": 250,
            "height": 190,
        }

    return {"concat": list(map(panel, measures)), "columns": 3, "config": timelines.STYLE}
