import os
import re
import struct
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pytest
import vl_convert
from support import AWKWARD, EMOTIONS, cli, documents, random_documents

from emosql import EmosqlError
from emosql.output.timelines import COLOURS


def drawn(name):
    return list(ElementTree.parse(name).iter())


def texts(name):
    return ["".join(each.itertext()) for each in drawn(name) if each.tag.endswith("}text")]


def marks(name, **attributes):
    wanted = {key.replace("_", "-"): value for key, value in attributes.items()}.items()
    groups = (each for each in drawn(name) if "role-mark" in each.get("class", ""))
    return [mark for group in groups for mark in group if wanted <= mark.attrib.items()]


def size(name):
    return struct.unpack(">II", Path(name).read_bytes()[16:24])


def dated(days, **columns):
    frame = documents(*((f"flood w{n}", 1 + n % 3, 2, 1) for n in range(len(days))))
    return frame.assign(published_at=days, **columns)


def test_a_png_is_the_picture_of_the_svg_and_text_stays_text(awkward):
    assert "█" in cli("trend", "--plot", "t.svg").stdout
    assert set(AWKWARD) <= set(texts("t.svg"))
    where = "text like 'like%'"
    for name in ("one.png", "one.svg"):
        awkward.trend(emotion="like", where=where, plot=name)
    svg = Path("one.svg").read_text(encoding="utf-8")
    assert Path("one.png").read_bytes() == vl_convert.svg_to_png(svg, scale=2)
    assert f"like by day, in documents where {where}" in texts("one.svg")


def test_gaps_are_gaps_and_thin_periods_are_thin(db):
    days = ["2021-03-01", "2021-03-02", "2021-03-08", "2021-03-09"] * 10 + ["2021-03-10"]
    db.load(dated(days), emotions=EMOTIONS)
    db.trend(match="flood", plot="t.svg")
    bold = marks("t.svg", stroke=COLOURS[0], stroke_width="2")
    assert [line.get("d").count("L") for line in bold] == [1, 1]
    assert len(marks("t.svg", stroke=COLOURS[0], opacity="0.55")) == 1
    assert "Emotions by day, in documents with “flood”" in texts("t.svg")


def test_groups_share_their_scales_in_a_grid_or_one_pair_of_axes(db):
    pages = [f"page {number}" for number in range(19)]
    frame = dated(["2021-03-01"] * 19, page=pages)
    frame.loc[0, EMOTIONS] = [9, 0, 0]
    db.load(frame, emotions=EMOTIONS)
    for name in ("grid.png", "grid.svg"):
        db.trend(by="page", plot=name)
    width, height = size("grid.png")
    assert height < 1.2 * width
    assert texts("grid.svg").count("100%") == texts("grid.svg").count("1 Mar 2021") == 19
    db.trend(by="page", emotion="sad", plot="lines.svg")
    assert set(pages) <= set(texts("lines.svg"))
    assert texts("lines.svg").count("Mean share") == 1


def test_control_characters_give_a_plot_and_a_report(db):
    odd = "a\x0b\x1b[2J\uffffb"
    frame = dated(["2021-03-01", "2021-03-02"], page=odd).rename(columns={"sad": odd})
    db.load(frame, emotions=["angry", odd])
    db.predict(frame[["text", "published_at", "page"]], save=odd)
    for options in ("--by", "page", "--plot", "t.svg"), ("--emotion", odd, "--plot", "t.png"):
        assert "\x1b" not in cli("trend", *options).stdout
    assert {"a  [2J b", "Predicted: a  [2J b · a  [2J b"} <= set(texts("t.svg"))
    db.report("report.html", title=odd)


def test_a_png_names_the_font_that_it_lacks(db):
    db.load(dated(["2021-03-01"]).rename(columns={"sad": "슬퍼요"}), emotions=["angry", "슬퍼요"])
    Path("fonts.conf").write_text("<fontconfig><dir>/no/fonts</dir></fontconfig>")
    bare = os.environ | {"FONTCONFIG_FILE": str(Path("fonts.conf").absolute())}
    assert "Noto Sans CJK" in cli("trend", "--plot", "t.png", fails=True, env=bare).stderr
    assert not Path("t.png").exists()


def test_a_model_is_seen_to_go_stale(db):
    frame = random_documents(1, 900)
    frame["published_at"] = pd.Timestamp("2021-03-01") + pd.to_timedelta(frame.index // 150, "W")
    frame.loc[750:, EMOTIONS] = frame.loc[750:, ["sad", "happy", "angry"]].to_numpy()
    db.load(frame, emotions=EMOTIONS)
    cli("evaluate", "--since", "2021-03-22", "--every", "week", "--plot", "stale.svg")
    assert {"refined", "baseline", "Accuracy by week, on the documents since 2021-03-22"} <= set(
        texts("stale.svg")
    )
    model, baseline = (
        [float(y) for y in re.findall(r",([\d.]+)", line.get("d"))]
        for colour in COLOURS[:2]
        for line in marks("stale.svg", stroke=colour, stroke_width="2")
    )
    assert [ours < plain for ours, plain in zip(model, baseline, strict=True)] == [
        True,
        True,
        False,
    ]
    assert len(marks("stale.svg", opacity="0.16")) == 1
    with pytest.raises(EmosqlError, match="--every"):
        db.evaluate(plot="stale.svg")
