"""A decision tree, drawn as a diagram or as the boxes that it makes."""

from collections.abc import Callable

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from mlnotes.data.encoding import Encoding
from mlnotes.plots.style import FIT, GREY, INK, PAPER, subplots
from mlnotes.trees.grown import LEAF, Grown
from mlnotes.trees.outline import conditions, main_splits, walk

SIZE = 9.5  # of text, in points, as are the next two
SPACE = 5  # between neighbouring labels
LEVEL = 44  # the least height of one depth
MAX_SPLITS, MAX_DEPTH, MAX_LETTERS = 11, 7, 24
BACKING = {"facecolor": PAPER, "edgecolor": "none", "pad": 1.5}


def draw_tree(
    ax: Axes | None, tree: Grown, encoding: Encoding, prediction: Callable[[int], str]
) -> None:
    """Draw as many of the main splits as leave room for their labels."""
    is_new = ax is None
    axes: Axes = subplots()[1] if ax is None else ax
    axes.set_axis_off()
    width, height = _room(axes)
    deepest = MAX_DEPTH if is_new else max(1, int(height / LEVEL - 0.5))
    opened = main_splits(tree, MAX_SPLITS, deepest)

    def text(node: int) -> str:
        if node in opened:
            return "\n".join(map(_short, conditions(tree, encoding, node)[:2]))
        more = "" if tree.splits.column[node] == LEAF else "\n…"
        return f"{_short(prediction(node))}\n({tree.size[node]}){more}"

    while True:
        depths = dict(walk(tree, opened))
        widths = {node: _width(text(node)) + SPACE for node in depths}
        x = _place(tree, depths, opened, widths, width)
        if len(opened) <= 1 or _fits(x, depths, widths, width):
            break
        opened.pop()

    lines = []
    for node, depth in depths.items():
        is_split = node in opened
        colour = FIT if tree.splits.column[node] == LEAF else INK if is_split else GREY
        _write(
            axes, x[node], depth, text(node), colour, "center" if is_split else "top"
        )
        if is_split:
            left = int(tree.splits.left[node])
            for child, answer in ((left, "yes"), (left + 1, "no")):
                turn, end = depth + 0.45, depth + (1 if child in opened else 0.75)
                lines.append(
                    [
                        (x[node], depth),
                        (x[node], turn),
                        (x[child], turn),
                        (x[child], end),
                    ]
                )
                if node == 0:
                    side = "right" if child == left else "left"
                    axes.text(
                        x[child],
                        turn,
                        f" {answer} ",
                        ha=side,
                        va="center",
                        color=GREY,
                        size=SIZE,
                    )
    axes.add_collection(LineCollection(lines, colors=GREY, linewidths=1, zorder=1))
    levels = max(depths.values())
    axes.set(xlim=(0, width), ylim=(levels + 0.6, -0.4))
    if is_new:
        axes.figure.set_figheight((levels + 1) * (LEVEL + 6) / 72 + 0.1)  # type: ignore[union-attr]


def _place(
    tree: Grown,
    depths: dict[int, int],
    opened: list[int],
    widths: dict[int, float],
    width: float,
) -> dict[int, float]:
    """Ends in a row with equal spaces, and each split midway between its children."""
    ends = [node for node in depths if node not in opened]
    spare = (width - sum(widths[node] for node in ends)) / len(ends)
    x, edge = {}, 0.0
    for node in ends:
        x[node] = edge + (widths[node] + spare) / 2
        edge += widths[node] + spare
    for node in reversed(opened):
        left = int(tree.splits.left[node])
        x[node] = (x[left] + x[left + 1]) / 2
    return x


def _fits(
    x: dict[int, float], depths: dict[int, int], widths: dict[int, float], width: float
) -> bool:
    """Whether the labels at each depth clear one another and the sides."""
    edges: dict[int, float] = {}
    for node, depth in depths.items():
        if x[node] - widths[node] / 2 < edges.get(depth, 0):
            return False
        edges[depth] = x[node] + widths[node] / 2
    return max(edges.values()) <= width


def draw_regions(
    ax: Axes, tree: Grown, prediction: Callable[[int], str] | None
) -> None:
    """Draw each split as a line across its box, and label the leaves that have room."""
    xlim, ylim = ax.get_xlim(), ax.get_ylim()
    width, height = _room(ax)
    lines, boxes = [], [(0, sorted(xlim), sorted(ylim))]
    while boxes:
        node, across, up = boxes.pop()
        if across[0] >= across[1] or up[0] >= up[1]:
            continue
        left, column = int(tree.splits.left[node]), tree.splits.column[node]
        if column != LEAF:
            low, high = (across, up)[column]
            t = min(max(float(tree.splits.threshold[node]), low), high)
            if low < t < high:
                lines.append(
                    [(x, t) for x in across] if column else [(t, y) for y in up]
                )
            for child, part in ((left, [low, t]), (left + 1, [t, high])):
                boxes.append((child, across, part) if column else (child, part, up))
        elif prediction:
            to_axes = ax.transData + ax.transAxes.inverted()
            first, last = to_axes.transform(list(zip(across, up, strict=True)))
            wide, tall = abs(last - first) * (width, height)
            if wide > _width(prediction(node)) + SPACE and tall > SIZE + SPACE:
                x, y = to_axes.inverted().transform((first + last) / 2)
                _write(ax, x, y, prediction(node), FIT, "center")
    ax.add_collection(LineCollection(lines, colors=FIT, linewidths=1.5))
    ax.set(xlim=xlim, ylim=ylim)


def _write(ax: Axes, x: float, y: float, text: str, colour: str, va: str) -> None:
    ax.text(
        x,
        y - 0.2 if va == "top" else y,
        text,
        color=colour,
        size=SIZE,
        ha="center",
        va=va,
        bbox=BACKING,
        parse_math=False,
    )


def _room(ax: Axes) -> tuple[float, float]:
    """The width and height of the axes in points, once the figure is laid out."""
    figure = ax.get_figure(root=True)
    if figure and (engine := figure.get_layout_engine()):
        engine.execute(figure)
    points = 72 / ax.figure.dpi
    return ax.bbox.width * points, ax.bbox.height * points


def _width(text: str) -> float:
    font, measure = (
        FontProperties(size=SIZE),
        text_to_path.get_text_width_height_descent,
    )
    return max(measure(line, font, ismath=False)[0] for line in text.split("\n"))


def _short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= MAX_LETTERS else f"{text[: MAX_LETTERS - 1]}…"
