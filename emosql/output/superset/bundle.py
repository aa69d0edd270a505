"""Writes the zip that Superset imports: assets/superset.yaml, fitted to one snapshot."""

import uuid
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import yaml

from emosql.errors import EmosqlError
from emosql.messages import note, progress
from emosql.output.superset import datasets
from emosql.output.timelines import COLOURS
from emosql.output.writing import checked_target
from emosql.printable import printable
from emosql.store.database import Store
from emosql.store.files import PathLike, replacing, would_replace

DESIGN = Path(__file__).parents[2] / "assets" / "superset.yaml"
# Whoever may query the snapshot should not thereby read the server's other files.
OPTIONS = "access_mode=read_only&enable_external_access=false"
MOST_BARS = 120
FEW_DAYS = 14

Config = dict[str, Any]


@dataclass(frozen=True)
class Extent:
    """A row of dashboard_extent.sql."""

    series: str
    dated: int
    days: int | None
    days_with_stories: int
    largest_audience: int | None


def checked(store: Store, target: PathLike, snapshot: Path) -> Path:
    path = checked_target(store, target, (".zip",))
    if path.resolve() == snapshot.resolve():
        raise would_replace(path)
    if "?" in snapshot.name:
        raise EmosqlError(f"Superset cannot open {snapshot}. Choose a name without a ?.")
    return path


def write(store: Store, snapshot: Path, target: Path) -> None:
    progress(f"Writing {target}")
    extents = [Extent(*row) for row in datasets.in_scope(store).rows("dashboard_extent")]
    files = Bundle(snapshot, store.settings.emotions, extents).files()
    with replacing(target) as draft, ZipFile(draft, "w", ZIP_DEFLATED) as archive:
        for name, config in files.items():
            text = yaml.safe_dump(config | {"version": "1.0.0"}, allow_unicode=True)
            archive.writestr(f"dashboard/{name}.yaml", text)
    note(
        f"Import {target} under Dashboards in Superset. It looks for {snapshot.name} in the folder "
        f"that Superset runs in. Or edit the connection {connection_name(snapshot)} there, once, to "
        f"duckdb:///{snapshot.absolute().as_posix()}?{OPTIONS}"
    )


def connection_name(snapshot: Path) -> str:
    return f"{printable(snapshot.name)[:200]} ({datasets.identity(snapshot).hex[:8]})"


class Bundle:
    def __init__(self, snapshot: Path, emotions: list[str], extents: list[Extent]) -> None:
        self._snapshot, self._emotions, self._extents = snapshot, emotions, extents
        self._design: Config = yaml.safe_load(DESIGN.read_text(encoding="utf-8"))
        has = {
            "stories": bool(extents),
            "dates": any(extent.dated for extent in extents),
            "many days": any(extent.days_with_stories > FEW_DAYS for extent in extents),
            "audiences": any(extent.largest_audience for extent in extents),
            "large audiences": any((extent.largest_audience or 0) >= 10 for extent in extents[:1]),
        }
        self._facts = {fact if holds else f"not {fact}" for fact, holds in has.items()}

    def files(self) -> dict[str, Config]:
        charts = [part for row in self._rows() for part in row if "viz_type" in part]
        return {
            "metadata": {"type": "Dashboard"},
            "databases/snapshot": self._database(),
            **{f"datasets/snapshot/{name}": self._dataset(name) for name in datasets.KINDS},
            **{f"charts/{chart['key']}": self._chart(chart) for chart in charts},
            "dashboards/reactions": self._dashboard(),
        }

    def _uuid(self, part: str) -> str:
        return str(uuid.uuid5(datasets.identity(self._snapshot), part))

    def _fitting(self, parts: list[Config]) -> list[Config]:
        return [part for part in parts if self._facts >= set(part.get("needs", ()))]

    def _rows(self) -> list[list[Config]]:
        return [parts for row in self._design["rows"] if (parts := self._fitting(row))]

    def _database(self) -> Config:
        return {
            "uuid": self._uuid("database"),
            "database_name": connection_name(self._snapshot),
            "sqlalchemy_uri": f"duckdb:///./{self._snapshot.name}?{OPTIONS}",
            "expose_in_sqllab": True,
            "allow_csv_upload": False,
            "extra": {},
        }

    def _dataset(self, name: str) -> Config:
        return {
            **self._design["datasets"][name],
            "uuid": self._uuid(f"dataset {name}"),
            "database_uuid": self._uuid("database"),
            "schema": datasets.SCHEMA,
            "table_name": datasets.table_name(name, self._snapshot),
        }

    def _chart(self, chart: Config) -> Config:
        return {
            "uuid": self._uuid(f"chart {chart['key']}"),
            "dataset_uuid": self._uuid(f"dataset {chart['dataset']}"),
            "slice_name": chart["title"],
            "description": chart["description"],
            "viz_type": chart["viz_type"],
            "params": chart["params"] | {"viz_type": chart["viz_type"]},
        }

    def _dashboard(self) -> Config:
        labels = (name.replace("<", datasets.TEXT_BRACKET) for name in self._emotions)
        return {
            "uuid": self._uuid("dashboard"),
            "dashboard_title": f"How readers react: {printable(self._snapshot.stem)}",
            "published": True,
            "position": self._position(),
            "metadata": {
                "label_colors": dict(zip(labels, cycle(COLOURS))) | self._design["label_colors"],
                "native_filter_configuration": [
                    self._filter(each) for each in self._fitting(self._design["filters"])
                ],
                "cross_filters_enabled": False,
            },
        }

    def _position(self) -> Config:
        """Superset's tree of rows, each sharing 12 columns among its parts."""
        position: Config = {"DASHBOARD_VERSION_KEY": "v2"}

        def add(kind: str, name: str, parents: list[str], meta: Config) -> list[str]:
            position[name] = {"type": kind, "id": name, "parents": parents, "meta": meta}
            position[name]["children"] = []
            if parents:
                position[parents[-1]]["children"].append(name)
            return [*parents, name]

        grid = add("GRID", "GRID_ID", add("ROOT", "ROOT_ID", [], {}), {})
        for number, parts in enumerate(self._rows()):
            row = add("ROW", f"ROW-{number}", grid, {"background": "BACKGROUND_TRANSPARENT"})
            for part in parts:
                width = 12 * part.get("width", 12) // sum(each.get("width", 12) for each in parts)
                growth = round(part.get("height_per_emotion", 0) * len(self._emotions))
                meta = {"width": width, "height": part["height"] + growth}
                if "text" in part:
                    add("MARKDOWN", f"MARKDOWN-{part['key']}", row, meta | {"code": part["text"]})
                else:
                    meta |= {"chartId": len(position), "uuid": self._uuid(f"chart {part['key']}")}
                    add("CHART", f"CHART-{part['key']}", row, meta)
        return position

    def _filter(self, design: Config) -> Config:
        target: Config = {}
        if design["type"] != "filter_time":
            target = {"datasetUuid": self._uuid("dataset shares")}
        if "column" in design:
            target["column"] = {"name": design["column"]}
        unmoved = {f"CHART-{key}" for key in design["leaves"]}
        excluded = [
            part["meta"]["chartId"] for name, part in self._position().items() if name in unmoved
        ]
        return {
            "id": f"NATIVE_FILTER-{design['name']}",
            "type": "NATIVE_FILTER",
            "name": design["name"],
            "description": design.get("description", ""),
            "filterType": design["type"],
            "targets": [target],
            "controlValues": design.get("controls", {}),
            "defaultDataMask": self._opening_choice(design),
            "cascadeParentIds": [],
            "scope": {"rootPath": ["ROOT_ID"], "excluded": excluded},
        }

    def _opening_choice(self, design: Config) -> Config:
        effect: Config
        if design.get("column") == "series":
            value = self._extents[0].series
            effect = {"filters": [{"col": "series", "op": "IN", "val": [value]}]}
        elif design["type"] == "filter_timegrain":
            value = _grain(next(extent for extent in self._extents if extent.dated))
            effect = {"time_grain_sqla": value}
        else:
            return {"extraFormData": {}, "filterState": {}}
        return {"extraFormData": effect, "filterState": {"value": [value]}}


def _grain(extent: Extent) -> str:
    """The shortest period that gives bars wide enough to see, of enough stories to be no noise."""
    days = (extent.days or 0) + 1
    for grain, length in (("P1D", 1), ("P1W", 7)):
        if days / length <= min(MOST_BARS, extent.dated / 20):
            return grain
    return "P1W" if days <= 180 else "P1M"
