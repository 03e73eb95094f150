"""Writes a figure as SVG that can sit in a page, and be read in either palette."""

import hashlib
import io
import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# matplotlib leaves black unsaid, and sets these joins in a rule for the whole page.
ROOT_STYLE = "fill: #000000; stroke-linejoin: round; stroke-linecap: butt"
# Eight or more points in a row that differ only in where they are.
POINTS = re.compile(
    r'<use (xlink:href="[^"]*") x="[^"]*" y="[^"]*" (style="[^"]*")/>'
    r'(?:<use \1 x="[^"]*" y="[^"]*" \2/>){7,}'
)
COLOUR = re.compile(r"(fill|stroke): #(\w{6})")


def to_svg(figure: "Figure", *, own_colours: bool = False, crop: bool = False) -> str:
    """A figure follows the page's palette if all its colours are the book's.

    Any other keeps every colour, and the background that they were chosen for.
    """
    from mlnotes.plots.style import PALETTE

    if not own_colours and _is_plain(figure):
        svg = _saved(figure, crop, transparent=True)
        if all(f"#{colour}" in PALETTE for _, colour in COLOUR.findall(svg)):
            return COLOUR.sub(r"\1: var(--plot-\2, #\2)", svg)
    return _saved(figure, crop, transparent=False)


def _is_plain(figure: "Figure") -> bool:
    """Whether it has no image or colour map, and no background that must be kept."""
    from matplotlib import colormaps
    from matplotlib.colors import to_hex

    panels: list[Figure | Axes] = [figure, *figure.axes]
    backgrounds = {to_hex(each.get_facecolor(), keep_alpha=True) for each in panels}
    shapes = (each for axes in figure.axes for each in axes.collections)
    mapped = (each.get_cmap() for each in shapes if each.get_array() is not None)
    return (
        backgrounds <= {"#ffffffff", "#00000000"}
        and not any(each.images for each in panels)
        and not any(colours.name in colormaps for colours in mapped)
    )


def _saved(figure: "Figure", crop: bool, *, transparent: bool) -> str:
    import matplotlib

    stream, edges = io.StringIO(), "tight" if crop else None
    # A fixed salt gives the same bytes on every run.
    with matplotlib.rc_context({"svg.hashsalt": "mlnotes", "svg.fonttype": "path"}):
        figure.savefig(
            stream, format="svg", transparent=transparent, dpi=200, bbox_inches=edges
        )
    style = ROOT_STYLE if transparent else f"{ROOT_STYLE}; background: #ffffff"
    svg = _with_own_ids(POINTS.sub(_as_one_element, _compact(stream.getvalue())))
    return _ungrouped(svg).replace("<svg ", f'<svg style="{style}" ', 1)


def _compact(svg: str) -> str:
    svg = svg[svg.index("<svg") :]
    svg = re.sub(r"<(metadata|style)\b.*?</\1>|<!--.*?-->", "", svg, flags=re.DOTALL)
    svg = re.sub(r' (?:d|x|y)="[^"]*"', _to_hundredths, svg)
    return re.sub(r"\s+", " ", svg).replace("> <", "><").strip()


def _to_hundredths(coordinates: re.Match[str]) -> str:
    return re.sub(r"(\.\d\d)\d+", r"\1", coordinates[0])


def _as_one_element(points: re.Match[str]) -> str:
    """A phone takes seconds to style thousands of elements, but not to draw markers."""
    name, (shape, style) = f"points{points.start()}", points.groups()
    # No eye can see a tenth of a point, and scattered digits do not compress.
    centres = re.findall(r' x="(.*?)" y="(.*?)"', points[0])
    places = " ".join(f"{float(x):.1f},{float(y):.1f}" for x, y in centres)
    return (
        f'<marker id="{name}" markerUnits="userSpaceOnUse" overflow="visible">'
        f"<use {shape} {style}/></marker>"
        f'<polyline points="{places}" style="fill: none; marker: url(#{name})"/>'
    )


def _with_own_ids(svg: str) -> str:
    """Keep the ids that are referred to, and keep them apart from other figures'."""
    prefix = "s" + hashlib.sha256(svg.encode()).hexdigest()[:6]
    reference = re.compile(r'(href="#|url\(#)([^")]+)')
    used = dict.fromkeys(name for _, name in reference.findall(svg))
    new = {name: f"{prefix}-{number}" for number, name in enumerate(used)}
    svg = reference.sub(lambda found: found[1] + new[found[2]], svg)
    return re.sub(
        r' id="([^"]*)"',
        lambda found: f' id="{new[found[1]]}"' if found[1] in new else "",
        svg,
    )


def _ungrouped(svg: str) -> str:
    """Drop the groups that are left with nothing to say about their members."""
    is_bare: list[bool] = []

    def unless_bare(tag: re.Match[str]) -> str:
        if tag[0] == "</g>":
            return "" if is_bare.pop() else tag[0]
        is_bare.append(tag[0] == "<g>")
        return "" if is_bare[-1] else tag[0]

    return re.sub(r"</g>|<g(?: [^>]*)?(?<!/)>", unless_bare, svg.replace("<g/>", ""))
