"""Draws trends and sweeps. Altair is slow to import, so each function does that itself."""

from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any

from emosql.engine.duck import DuckScope
from emosql.engine.statements import literal
from emosql.errors import EmosqlError
from emosql.messages import progress
from emosql.store.files import replacing

FORMATS = (".png", ".svg", ".html")
MOST_PANELS = 24
COLOURS = (
    "#4e79a7", "#f28e2b", "#59a14f", "#b07aa1", "#e15759", "#76b7b2", "#edc948", "#9c755f",
    "#ff9da7", "#79706e", "#a0cbe8", "#ffbe7d", "#8cd17d", "#d4a6c8", "#b6992d", "#499894",
    "#d37295", "#86bcb6", "#f1ce63", "#d7b5a6", "#2f4b7c", "#a05195", "#665191", "#bab0ac",
)  # fmt: skip

Spec = dict[str, Any]


def trend(scope: DuckScope, width: int = 760) -> Spec:
    """A panel per series and slice: the shares as lines, over the number of documents as bars."""
    import altair as alt

    panels: dict[str, list[dict[str, object]]] = {}
    for period, series, part, documents, *shares in scope.rows("trend"):
        title = ("Votes" if series == "voted" else f"Predicted: {series}") + (
            "" if part is None else f" · {part}"
        )
        panels.setdefault(title, []).extend(
            {"period": str(period), "emotion": emotion, "share": share, "documents": documents}
            for emotion, share in zip(scope.emotions, shares, strict=True)
        )
    if not 0 < len(panels) <= MOST_PANELS:
        raise EmosqlError(
            f"A plot takes 1 to {MOST_PANELS} panels, and this would have {len(panels)}. "
            "Change --match, --where or --by."
        )
    time = alt.X("period:T").title(None).scale(type="utc", padding=12)
    dates: Spec = {
        "format": "%Y-%m-%d",
        "tickCount": 7,
        "grid": False,
        "labelFlush": False,
        "labelSeparation": 24,
    }
    colour = alt.Color("emotion:N").title(None).scale(domain=scope.emotions, range=COLOURS)
    charts = []
    for title, rows in panels.items():
        periods = len(rows) // len(scope.emotions)
        shares_chart = (
            alt.Chart({"values": rows}, title=alt.Title(title, anchor="start"))
            .mark_line(point=periods <= 40, strokeWidth=2)
            .encode(
                time.axis(labels=False, **dates),
                alt.Y("share:Q").title("Mean share").axis(format="%", tickCount=5),
                colour,
            )
        )
        counts_chart = (
            alt.Chart({"values": rows[:: len(scope.emotions)]})
            .mark_rule(color="#a9b1bc", strokeWidth=max(1, min(10, width // periods // 2)))
            .encode(time.axis(**dates), alt.Y("documents:Q").title("Documents").axis(tickCount=2))
        )
        charts += [
            shares_chart.properties(width=width, height=220),
            counts_chart.properties(width=width, height=56),
        ]
    return _styled(alt.vconcat(*charts, spacing=10).resolve_scale(x="shared"))


def sweep(scope: DuckScope, methods: Sequence[str]) -> Spec:
    """Each measure against the training share, with a line per method."""
    import altair as alt

    measures = {
        "train_pearson": "Pearson, training part",
        "test_pearson": "Pearson, test part",
        "words - pruned": "Words in the dictionary",
        "train_accuracy": "Accuracy, training part",
        "test_accuracy": "Accuracy, test part",
        "pruned_share": "Share of words pruned",
    }
    charts = []
    for measure, title in measures.items():
        shown = "method <> 'baseline'" if "pruned" in measure else "true"
        rows = scope.engine.rows(
            f"select training_share, method, {measure} from {scope.where('sweep', shown)} "
            f"order by list_position({literal(methods)}, method)"
        )
        values = [dict(zip(("share", "method", "value"), row, strict=True)) for row in rows]
        charts.append(
            alt.Chart({"values": values}, title=title, width=250, height=190)
            .mark_line()
            .encode(
                alt.X("share:Q").title("Training share").axis(format="%"),
                alt.Y("value:Q").title(None).scale(zero=False),
                alt.Color("method:N").title(None).scale(domain=methods, range=COLOURS),
                # Methods often agree exactly. Thinner lines lie on thicker ones, so all show.
                alt.StrokeWidth("method:N")
                .title(None)
                .scale(type="ordinal", domain=methods, range=[8, 4.5, 2, 5, 2, 1.5]),
            )
        )
    return _styled(alt.concat(*charts, columns=3))


def _styled(chart: Any) -> Spec:
    styled = (
        chart.configure_view(stroke=None)
        .configure_axis(
            labelColor="#59616c",
            titleColor="#59616c",
            titleFontWeight="normal",
            gridColor="#eceef1",
            labelFontSize=11,
        )
        .configure_legend(labelFontSize=12, symbolLimit=0)
    )
    return dict(styled.to_dict(validate=False))


def svg(chart: Spec) -> str:
    import vl_convert

    return vl_convert.vegalite_to_svg(chart)


def save(chart: Spec, target: Path) -> None:
    import vl_convert

    progress(f"Drawing {target}")
    suffix = target.suffix.lower()
    page = f'<!doctype html>\n<meta charset="utf-8">\n<title>{escape(target.stem)}</title>\n'
    with replacing(target) as draft:
        if suffix == ".png":
            draft.write_bytes(vl_convert.vegalite_to_png(chart, scale=2))
        else:
            draft.write_text(page * (suffix == ".html") + svg(chart), encoding="utf-8")
