"""Lines over time as a Vega-Lite specification: a grid of panels that share their scales.

Users' text goes in only as data and titles, never as a field's name or part of an expression.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any

from emosql.analysis.trends import FEWEST_DOCUMENTS
from emosql.errors import EmosqlError
from emosql.printable import printable

Spec = dict[str, Any]

MOST_PANELS = 24
MOST_BANDS = 3  # more margins than this, one on top of another, hide the lines
LONGEST_PERIOD = {"day": 1, "week": 7, "month": 31}
DAY = 86_400_000  # milliseconds
INK, SOFT = "#1d232b", "#59616c"
COLOURS = (
    "#4e79a7", "#f28e2b", "#59a14f", "#b07aa1", "#e15759", "#76b7b2", "#edc948", "#9c755f",
    "#ff9da7", "#79706e", "#a0cbe8", "#ffbe7d", "#8cd17d", "#d4a6c8", "#b6992d", "#499894",
    "#d37295", "#86bcb6", "#f1ce63", "#d7b5a6", "#2f4b7c", "#a05195", "#665191", "#bab0ac",
)  # fmt: skip
STYLE: Spec = {
    "view": {"stroke": None},
    "axis": {
        "labelColor": SOFT,
        "labelFontSize": 12,
        "titleColor": SOFT,
        "titleFontSize": 12,
        "titleFontWeight": "normal",
        "gridColor": "#eceef1",
    },
    "legend": {"labelFontSize": 12, "symbolLimit": 0, "labelLimit": 260, "title": None},
    "title": {"anchor": "start", "color": INK, "subtitleColor": SOFT, "subtitleFontSize": 12},
}
IS_SHOWN = "(picked < 0 || picked == datum.line)"


@dataclass(frozen=True)
class Period:
    """One period's documents, with a value and its margin for each of `lines`."""

    start: date
    documents: int
    lines: Sequence[int]
    values: Sequence[float]
    margins: Sequence[float | None]

    @property
    def is_thin(self) -> bool:
        return self.documents < FEWEST_DOCUMENTS


@dataclass(frozen=True)
class Label:
    """Words above one point. A narrow chart has room only for `short`."""

    start: date
    line: int
    value: float
    text: str
    short: str


@dataclass(frozen=True)
class Timeline:
    names: Sequence[str]  # of the lines
    panels: Mapping[str, Sequence[Period]]  # by their titles
    every: str
    kind: str  # what a line stands for
    measure: str
    number_format: str = ".0%"
    labels: Sequence[Label] = field(default_factory=list)  # of the first panel

    @property
    def has_bands(self) -> bool:
        """Otherwise only a line that is picked out shows its margin."""
        return len(self.names) <= MOST_BANDS


def colour(line: int) -> str:
    return COLOURS[line % len(COLOURS)]


def spec(timeline: Timeline, columns: int | None = None, legend: bool = True) -> Spec:
    """The signal `picked` is the number of the line to pick out, or -1."""
    count = len(timeline.panels)
    if not count:
        raise EmosqlError(
            "There is nothing to plot: none of these documents has a date and shares."
        )
    if count > MOST_PANELS:
        raise EmosqlError(
            f"A plot takes up to {MOST_PANELS} panels, and this would have {count}. "
            "Choose other documents, or another --by column."
        )
    columns = columns or (1 if count <= 2 else 2 if count <= 4 else 3 if count <= 9 else 4)
    size = (760, 260) if columns == 1 else (1040 // columns, 150)
    axes = _axes(timeline, legend)
    return {
        "params": [
            {"name": "names", "value": [printable(name) for name in timeline.names]},
            {"name": "picked", "value": -1},
            {"name": "panel_width", "value": size[0]},
        ],
        "concat": [
            _panel(timeline, number, title, axes, *size)
            for number, title in enumerate(timeline.panels)
        ],
        "columns": columns,
        "spacing": 24,
        "config": STYLE,
    }


def _axes(timeline: Timeline, legend: bool) -> Spec:
    periods = [period for panel in timeline.panels.values() for period in panel]
    starts = sorted({period.start for period in periods})
    values = [value for period in periods for value in period.values]
    step = timedelta(LONGEST_PERIOD[timeline.every])
    dates: Spec = {"format": "%b %Y" if timeline.every == "month" else "%-d %b %Y", "grid": False}
    dates |= {"labelOverlap": "greedy", "labelSeparation": 16, "labelFlush": True}
    # Left alone, the axis would mark hours between a few days, and give each the same date.
    if starts[-1] - starts[0] <= 20 * step:
        dates["values"] = [_moment(start) for start in starts]
    room = DAY if len(starts) == 1 else 0  # a scale needs two ends
    lines = list(range(len(timeline.names)))
    return {
        "x": {
            "field": "start",
            "type": "temporal",
            "title": None,
            "scale": {
                "type": "utc",
                "domain": [_moment(starts[0]) - room, _moment(starts[-1]) + room],
                "padding": 24,
            },
            "axis": dates,
        },
        "y": {
            "field": "value",
            "type": "quantitative",
            "title": timeline.measure,
            "scale": {"domain": [min(0, *values), min(1, max(0.01, *values) * 1.15)]},
            "axis": {"format": timeline.number_format, "tickCount": 5, "minExtent": 36},
        },
        "color": {
            "field": "line",
            "type": "nominal",
            "scale": {"domain": lines, "range": [colour(line) for line in lines]},
            "legend": {"labelExpr": "names[datum.value]", "symbolOpacity": 1} if legend else None,
        },
        "documents": {
            "field": "documents",
            "type": "quantitative",
            "title": "Documents",
            "scale": {"domain": [0, max(period.documents for period in periods)]},
            "axis": {"tickCount": 2, "tickMinStep": 1, "format": ",d", "minExtent": 36},
        },
        "periods": (starts[-1] - starts[0]) // step + 1,
    }


def _panel(
    timeline: Timeline, number: int, title: str, axes: Spec, width: int, height: int
) -> Spec:
    rows = list(_rows(timeline.panels[title], timeline.every))
    layers = _layers(timeline, number, axes)
    if timeline.labels and not number:
        layers += _label_layers(timeline.labels)
    lines = {
        "transform": [{"flatten": ["line", "value", "margin"]}],
        "encoding": {
            "x": axes["x"] | {"axis": axes["x"]["axis"] | {"labels": False}},
            "y": axes["y"],
        },
        "layer": layers,
        "width": width,
        "height": height,
    }
    if title:
        lines["title"] = {
            "text": printable(title),
            "fontSize": 13,
            "limit": {"expr": "panel_width"},
        }
    bars = {
        "mark": {
            "type": "rule",
            "color": "#a9b1bc",
            "strokeWidth": {"expr": f"clamp(panel_width / {axes['periods']} / 2, 1.5, 10)"},
            "aria": False,
        },
        "encoding": {"x": axes["x"], "y": axes["documents"]},
        "width": width,
        "height": max(height // 5, 44),
    }
    return {"data": {"values": rows}, "vconcat": [lines, bars], "spacing": 10}


def _rows(periods: Sequence[Period], every: str) -> Iterator[Spec]:
    """A line joins the periods of one `run`, and is bold along one `firm_run`."""
    run = firm_run = 0
    ordered = sorted(periods, key=lambda period: (period.lines[0], period.start))
    for before, period in zip([ordered[0], *ordered], ordered, strict=False):
        is_after_gap = (period.start - before.start).days > LONGEST_PERIOD[every]
        run += is_after_gap
        firm_run += is_after_gap or before.is_thin
        yield {
            "start": _moment(period.start),
            "documents": period.documents,
            "is_thin": period.is_thin,
            "run": run,
            "firm_run": firm_run,
            "line": list(period.lines),
            "value": [round(value, 4) for value in period.values],
            "margin": [margin and round(margin, 4) for margin in period.margins],
        }


def _layers(timeline: Timeline, number: int, axes: Spec) -> list[Spec]:
    def layer(mark: Spec, condition: str, **encoding: Spec) -> Spec:
        return {
            "transform": [{"filter": condition}],
            "mark": {"aria": False, **mark},
            "encoding": {"color": axes["color"], **encoding},
        }

    run, firm_run = {"detail": {"field": "run"}}, {"detail": {"field": "firm_run"}}
    firm, thin = f"{IS_SHOWN} && !datum.is_thin", f"{IS_SHOWN} && datum.is_thin"
    has_band = IS_SHOWN if timeline.has_bands else "picked == datum.line"
    band = layer(
        {"type": "area", "opacity": 0.16, "clip": True},
        f"{has_band} && !datum.is_thin && isValid(datum.margin)",
        y=axes["y"] | {"field": "low"},
        y2={"field": "high"},
        **firm_run,
    )
    band["transform"] += [
        {"calculate": "datum.value - datum.margin", "as": "low"},
        {"calculate": "datum.value + datum.margin", "as": "high"},
    ]
    dot = {"expr": f"clamp(panel_width / {axes['periods']} * 2, 24, 56)"}
    alone = layer({"type": "circle", "opacity": 1, "size": dot}, firm)
    alone["transform"] += [
        {"joinaggregate": [{"op": "count", "as": "joined"}], "groupby": ["line", "firm_run"]},
        {"filter": f"datum.joined == 1 || {axes['periods']} <= 40"},
    ]
    others = layer({"type": "line", "strokeWidth": 1, "color": "#d5d9df"}, f"!{IS_SHOWN}")
    others["encoding"] = {"detail": [{"field": "line"}, {"field": "run"}]}
    return [
        others,
        band,
        layer(
            {"type": "line", "strokeWidth": 1, "opacity": 0.3, "strokeDash": [3, 3]},
            IS_SHOWN,
            **run,
        ),
        layer({"type": "line", "strokeWidth": 2, "strokeJoin": "round"}, firm, **firm_run),
        alone,
        layer({"type": "point", "size": dot, "strokeWidth": 1, "opacity": 0.55}, thin),
        _reading_layer(timeline, f"nearest_{number}", axes["color"]),
    ]


def _reading_layer(timeline: Timeline, selection: str, colours: Spec) -> Spec:
    """Marks the point that is nearest to the pointer, and gives its figures."""
    number = f"'{timeline.number_format}'"
    figures = {
        timeline.every.capitalize(): "utcFormat(datum.start, '%Y-%m-%d')",
        timeline.kind: "names[datum.line]",
        timeline.measure: f"format(datum.value, {number})"
        f" + (isValid(datum.margin) ? ' ± ' + format(datum.margin, {number}) : '')",
        "Documents": "format(datum.documents, ',')",
    }
    tip = ", ".join(f"'{title}': {figure}" for title, figure in figures.items())
    select = {"type": "point", "nearest": True, "on": "pointerover, click", "clear": "mouseout"}
    # The area around a point has the point as its datum, where Vega-Lite's own tooltips lose text.
    tooltip = {"expr": "(datum.datum || datum).tip"}
    return {
        "transform": [{"filter": IS_SHOWN}, {"calculate": f"{{{tip}}}", "as": "tip"}],
        "params": [{"name": selection, "select": select}],
        "mark": {"type": "circle", "size": 110, "aria": False, "tooltip": tooltip},
        "encoding": {
            "color": colours,
            "opacity": {"condition": {"param": selection, "empty": False, "value": 1}, "value": 0},
        },
    }


def _label_layers(labels: Sequence[Label]) -> list[Spec]:
    values = [vars(label) | {"start": _moment(label.start)} for label in labels]
    text = {"type": "text", "dy": -10, "fontSize": 12, "fontWeight": "bold"}
    common = {
        "data": {"values": values},
        "transform": [
            {"filter": IS_SHOWN},
            {"calculate": "panel_width < 560 ? datum.short : datum.text", "as": "label"},
        ],
        "encoding": {"text": {"field": "label"}},
    }
    halo = {"stroke": "white", "strokeWidth": 4, "strokeJoin": "round", "aria": False}
    return [common | {"mark": text | halo}, common | {"mark": text | {"color": INK}}]


def _moment(day: date) -> int:
    """Milliseconds of UTC, which no reader's time zone can move to another day."""
    return (day - date(1970, 1, 1)).days * DAY
