"""Turns charts into files, and fills in pages. Its libraries are imported only when needed."""

import unicodedata
from functools import cache
from html import unescape
from pathlib import Path

from emosql.errors import EmosqlError, quoted
from emosql.messages import progress
from emosql.output.timelines import Spec
from emosql.store.files import replacing

FORMATS = (".png", ".svg", ".html")
IN_NO_FONT = "\U0010fffd"
CJK_SCRIPTS = ("HANGUL", "CJK", "HIRAGANA", "KATAKANA", "IDEOGRAPHIC", "FULLWIDTH")


def save(chart: Spec, target: Path) -> None:
    import vl_convert

    progress(f"Drawing {target}")
    suffix = target.suffix.lower()
    if suffix == ".html":
        title = " ".join(chart["title"]["text"]) if "title" in chart else target.stem
        drawn = filled("plot.html", title=title, chart=chart).encode()
    else:
        svg = vl_convert.vegalite_to_svg(chart)
        if suffix == ".png":
            _require_fonts(unescape(svg), target)
        drawn = vl_convert.svg_to_png(svg, scale=2) if suffix == ".png" else svg.encode()
    with replacing(target) as draft:
        draft.write_bytes(drawn)


def filled(template: str, **values: object) -> str:
    """A page of assets/, in which every value stays text."""
    import jinja2

    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parents[1] / "assets"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return templates.get_template(template).render(values, chart_library=_chart_library)


@cache
def _chart_library() -> str:
    import vl_convert

    return vl_convert.javascript_bundle()  # type: ignore[call-arg]


def _require_fonts(text: str, target: Path) -> None:
    """Draws one character of each script, to see whether it comes out as the box of a missing one."""
    samples = {
        unicodedata.name(character, "").partition(" ")[0]: character
        for character in sorted(set(text), reverse=True)
        if not character.isascii() and (character.isalpha() or _is_picture(character))
    }
    for script, character in samples.items():
        if _drawn(character) == _drawn(IN_NO_FONT):
            raise EmosqlError(
                f"No font here has {quoted(character)}, so {target} would show boxes. Install "
                f"{_font_for(script, character)}, or end the name in .svg or .html."
            )


def _is_picture(character: str) -> bool:
    return unicodedata.category(character) == "So"


def _font_for(script: str, character: str) -> str:
    if script in CJK_SCRIPTS:
        return "Noto Sans CJK (on Debian, fonts-noto-cjk)"
    if _is_picture(character):
        return "Symbola (on Debian, fonts-symbola)"
    return f"a Noto font for {script.title()} (on Debian, fonts-noto-core)"


def _drawn(character: str) -> bytes:
    import vl_convert

    return vl_convert.svg_to_png(
        '<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24">'
        f'<text y="18" font-family="sans-serif" font-size="16">{character}</text></svg>'
    )
