"""A tree in words: its questions, the order to read them in, and how they print."""

from collections.abc import Container, Iterator
from heapq import heappop, heappush

from mlnotes.data.encoding import Encoding, show_label
from mlnotes.data.results import DIGITS, Summary
from mlnotes.trees.grown import LEAF, Grown


def walk(tree: Grown, opened: Container[int]) -> Iterator[tuple[int, int]]:
    """Each node and its depth, left before right, going below the opened ones only."""
    stack = [(0, 0)]
    while stack:
        node, depth = stack.pop()
        yield node, depth
        if node in opened:
            left = int(tree.splits.left[node])
            stack += [(left + 1, depth + 1), (left, depth + 1)]


def main_splits(tree: Grown, count: int, max_depth: int) -> list[int]:
    """Up to `count` splits, each the best of those just below the ones before it."""
    found: list[int] = []
    heap = [(0.0, 0, 0)]
    while heap and len(found) < count:
        _, node, depth = heappop(heap)
        if tree.splits.column[node] != LEAF and depth < max_depth:
            found.append(node)
            left = int(tree.splits.left[node])
            for child in (left, left + 1):
                fall = float(f"{tree.fall[child]:.6g}")  # rounding must not break ties
                heappush(heap, (-fall, child, depth + 1))
    return found


def conditions(tree: Grown, encoding: Encoding, node: int) -> tuple[str, str, str]:
    """The name of a split's feature, and what holds of it on the left and the right."""
    feature, dummy = encoding.kept[tree.splits.column[node]]
    levels = [show_label(level) for level in feature.levels]
    if len(levels) == 2:
        return feature.name, f"= {levels[0]}", f"= {levels[1]}"
    if levels:
        return feature.name, f"≠ {levels[dummy]}", f"= {levels[dummy]}"
    shown = show_threshold(float(tree.splits.threshold[node]), float(tree.gap[node]))
    return feature.name, f"≤ {shown}", f"> {shown}"


def show_threshold(threshold: float, gap: float) -> str:
    """With enough digits to divide the training rows as the threshold itself does.

    >>> show_threshold(0.123456789, 0.01), show_threshold(1e9 + 2.5, 0.5)
    ('0.1235', '1000000002.5')
    """
    roundings = (float(f"{threshold:.{digits}g}") for digits in range(DIGITS, 18))
    shown = next(t for t in roundings if abs(t - threshold) <= gap / 100)
    return repr(shown + 0.0).removesuffix(".0")


class Outline(Summary):
    """A summary whose first column keeps its indentation, and is never cut short."""

    def text(self) -> str:
        """The title, a line for each node, and the notes."""
        labels, *others = self._cells()
        lines = [label.ljust(max(map(len, labels))) for label in labels]
        for column in others:
            width = 2 + max(map(len, column))
            lines = [a + b.rjust(width) for a, b in zip(lines, column, strict=True)]
        return "\n".join(line.rstrip() for line in (self.title, *lines, *self.notes))

    def html(self) -> str:
        """The same text, since a table would lose the indentation."""
        from html import escape  # slow to import, and only notebooks need it

        return f"<pre>{escape(self.text())}</pre>"
