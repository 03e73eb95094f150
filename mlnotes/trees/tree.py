"""Classification and regression trees (CART).

A tree divides the space of x into boxes R₁, …, R_M, its leaves, and predicts

    f̂(x) = the mean of yᵢ over the training rows in the same box as x

It is grown by recursive binary splitting. Each node takes the split xⱼ ≤ t that most
lowers its RSS, and splitting n rows into a left and a right part lowers that by

    (n_left · n_right / n) (ȳ_left − ȳ_right)²

It is pruned by cost-complexity, to the subtree T, with |T| leaves, that has the least

    RSS(T)/n + α|T|

Classification needs nothing new: give each class a response that is 1 for its members
and 0 for the rest, and their RSS adds up to n times the Gini impurity.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from heapq import heappop, heappush
from itertools import count, islice
from typing import TYPE_CHECKING, Any, Self, TypeAlias

import numpy as np

from mlnotes.classification.classifier import Classifier
from mlnotes.data.arrays import Array, Data, Floats, Indices
from mlnotes.data.encoding import Encoding, Level
from mlnotes.data.options import check_count, check_number
from mlnotes.data.results import Result, Summary, format_number
from mlnotes.evaluation.progress import with_progress
from mlnotes.numerics.nodes import TIE, Nodes, midpoint, ranks_of
from mlnotes.trees.grown import LEAF, Depth, Grown, Splits, split_nodes
from mlnotes.trees.inputs import limits, with_classes, with_numbers
from mlnotes.trees.outline import Outline, conditions, main_splits, walk

if TYPE_CHECKING:
    from matplotlib.axes import Axes

ALPHA_TIE = 1e-9  # values of α that agree this closely differ only by rounding
PRINTED_SPLITS, PRINTED_DEPTH = 31, 12

# Given a number of nodes, the columns that each may try: shape (tries, nodes).
Draw: TypeAlias = Callable[[int], Indices]


def fall_in_rss(y: Floats, nodes: Nodes) -> Floats:
    """The fall in RSS from a cut after each row. In each node, y has mean 0."""
    n_left, n_right = nodes.counts
    # The sum on the right is minus that on the left, so ȳ_left − ȳ_right is:
    difference = nodes.running_sum(y) * (1 / n_left + 1 / np.maximum(n_right, 1))
    return n_left * n_right / (n_left + n_right) * difference**2


def best_splits(
    responses: Floats, order: Indices, differs: Array, nodes: Nodes, min_leaf: int
) -> tuple[Floats, Indices, Indices]:
    """Each node's largest fall in RSS, the feature that gives it, and where to cut.

    `order` has a line for each feature, which sorts the rows of each node by it.
    """
    fall = reduce(np.add, (fall_in_rss(y.take(order), nodes) for y in responses))
    # A cut must lie between different values, and leave enough rows on each side.
    allowed = differs & (np.minimum(*nodes.counts) >= min_leaf)
    return nodes.first_largest(np.where(allowed, fall, -np.inf))


def tree_regressor(
    X: Data, y: Data, max_depth: int | None = None, min_leaf: int = 5
) -> "TreeRegressor":
    """Grow a regression tree, taking at each node the split that most lowers the RSS.

    X has shape (n,) or (n, p), and y has shape (n,). A node is split unless it is at
    `max_depth` (the root is at 0), its y are all equal, or no split leaves `min_leaf`
    rows on each side. A threshold lies midway between neighbouring values, and a row
    exactly on it goes left. A text column is split into one level and the rest.

    Splits tie if their falls differ by less than 10⁻¹¹ of the node's RSS. The earliest
    column then wins, and in it the lowest threshold, whatever the order of the rows.

    >>> import mlnotes as ml
    >>> X, y = {"age": [1, 2, 3, 4]}, [0, 2, 10, 14]
    >>> ml.tree_regressor(X, y, min_leaf=2)
    Regression tree with 2 leaves
                 rows  RSS  mean
    all rows        4  131   6.5
      age ≤ 2.5     2    2   1.0  leaf
      age > 2.5     2    8  12.0  leaf
    """
    encoding, X, y = with_numbers(X, y)
    return TreeRegressor(encoding, _grow(X, y[None], max_depth, min_leaf))


def tree_classifier(
    X: Data,
    y: Data,
    max_depth: int | None = None,
    min_leaf: int = 5,
    *,
    positive: Level | None = None,
) -> "TreeClassifier":
    """Grow a classification tree, by the splits that most lower the Gini impurity.

    Shapes, limits, thresholds and ties are as for `tree_regressor`. A leaf's
    probabilities are its shares of the classes, and a tied vote goes to the first of
    `classes`. Of two classes, `positive` names the one to put second.

    >>> import mlnotes as ml
    >>> X, y = {"pet": ["cat", "cat", "dog", "eel"]}, ["in", "in", "out", "out"]
    >>> ml.tree_classifier(X, y, min_leaf=1)
    Classification tree with 2 leaves
                 rows  Gini  class  share
    all rows        4   0.5     in    0.5
      pet ≠ cat     2   0.0    out    1.0  leaf
      pet = cat     2   0.0     in    1.0  leaf
    """
    encoding, X, classes, members = with_classes(X, y, positive)
    return TreeClassifier(encoding, classes, _grow(X, members, max_depth, min_leaf))


def _grow(X: Floats, responses: Floats, max_depth: int | None, min_leaf: int) -> Grown:
    grower = Grower(X, *limits(max_depth, min_leaf))
    return Grown.of(_with_progress(grower.levels(responses), grower))


def _with_progress(depths: Iterable[Depth], grower: "Grower") -> Iterator[Depth]:
    """Counts to 100 as a tree grows, supposing that each split halves its node."""
    ticks, shown, done = with_progress(range(100), "Growing a tree"), 0, 0
    for depth, nodes in enumerate(depths):
        sizes = nodes.size[nodes.column != LEAF]
        most = None if grower.max_depth is None else grower.max_depth - depth - 1
        to_come = sizes @ np.log2(sizes / (2 * grower.min_leaf)).clip(0, most)
        done += int(nodes.size.sum())
        while shown < int(100 * done / (done + to_come)):
            shown = next(ticks) + 1
        yield nodes


class Grower:
    """Grows trees on one X, which is ranked once: only the order of x matters.

    Python is slow to visit nodes one by one, so all at one depth are split together.
    """

    def __init__(self, X: Floats, max_depth: int | None, min_leaf: int) -> None:
        self.X, self.ranks = X, ranks_of(X)
        self.max_depth, self.min_leaf = max_depth, min_leaf
        self._root = Nodes(np.array([len(X)]))

    def levels(
        self,
        responses: Floats,
        samples: Indices | None = None,
        draws: Sequence[Draw | None] = (None,),
    ) -> Iterator[Depth]:
        """Grow a tree on each sample of rows, or one on them all, depth by depth.

        A node turns to the next of the `draws` only if the last offered it no split.
        None stands for every column.
        """
        rows, nodes = np.arange(len(self.X)), self._root
        if samples is not None:
            rows = np.sort(samples).ravel()  # copies of a row now stay side by side
            nodes = Nodes(np.full(len(samples), len(self.X)))
        for depth in count():
            mean, width, rss, y = nodes.standardise(responses.take(rows, axis=1))
            n = nodes.sizes if samples is None else nodes.sum(nodes.first_copies(rows))
            is_open = (width > 0) & (n >= 2 * self.min_leaf)
            tries = () if depth == self.max_depth else draws
            share, column, n_left, rows = self._split(rows, y, nodes, is_open, tries)
            is_split = column != LEAF
            cut = (nodes.starts + n_left) * is_split  # a leaf's threshold is never read
            low, high = self.X[rows[cut - 1], column], self.X[rows[cut], column]
            t = midpoint(low, high)
            gap = high / 2 - low / 2
            yield Depth(column, t, nodes.sizes, mean.T, rss, share * rss, gap)
            if not np.count_nonzero(is_split):
                return
            rows = rows[nodes.spread(is_split)]
            nodes = Nodes(np.array([n_left, nodes.sizes - n_left]).T[is_split].ravel())

    def splits(self, y: Floats) -> Splits:
        """One tree's questions, with no time spent on describing its last leaves."""
        levels = list(islice(self.levels(y[None]), self.max_depth))
        leaves = 2 * np.count_nonzero(levels[-1].column != LEAF) if levels else 1
        column = [*(level.column for level in levels), np.full(leaves, LEAF)]
        threshold = [*(level.threshold for level in levels), np.zeros(leaves)]
        return Splits(1, np.concatenate(column), np.concatenate(threshold))

    def _split(
        self,
        rows: Indices,
        y: Floats,
        nodes: Nodes,
        is_open: Array,
        draws: Sequence[Draw | None],
    ) -> tuple[Floats, Indices, Indices, Indices]:
        """As `_search`, for the open nodes, with as many draws as each needs."""
        total = len(is_open)
        if len(draws) == 1 and np.count_nonzero(is_open) == total:
            return self._search(rows, y, nodes, draws[0])
        share, column = np.zeros(total), np.full(total, LEAF)
        n_left, arranged = np.zeros(total, np.intp), rows.copy()
        for draw in draws:
            waiting = is_open & (column == LEAF)
            if not np.count_nonzero(waiting):
                break
            (places,) = nodes.spread(waiting).nonzero()
            some = rows[places], y.take(places, axis=1), Nodes(nodes.sizes[waiting])
            found = self._search(*some, draw)
            share[waiting], column[waiting], n_left[waiting], arranged[places] = found
        return share, column, n_left, arranged

    def _search(
        self, rows: Indices, y: Floats, nodes: Nodes, draw: Draw | None
    ) -> tuple[Floats, Indices, Indices, Indices]:
        """Each node's share of its RSS removed, column, and number of rows sent left.

        Last come the rows, arranged so that in each node those sent left are first.
        """
        n = len(self.X)
        if draw:
            columns = draw(len(nodes.sizes))
            ranks = self.ranks.take(nodes.spread(columns * n) + rows)
            order, differs = nodes.sort(ranks, n)
            if self.min_leaf > 1:  # copies of a row in a sample count only once
                is_first = nodes.first_copies(rows)
                left = nodes.running_sum(is_first.take(order))
                most = nodes.spread(nodes.sum(is_first) - self.min_leaf)
                differs &= (left >= self.min_leaf) & (left <= most)
        elif nodes is self._root:
            order, differs = self._sorted_root
        else:
            order, differs = nodes.sort(self.ranks.take(rows, axis=1), n)
        best, line, cut = best_splits(y, order, differs, nodes, self.min_leaf)
        column = columns[line, np.arange(len(line))] if draw else line
        share, column = np.where(best > TIE, best, 0), np.where(best >= 0, column, LEAF)
        return share, column, cut + 1, rows[nodes.pick(order, line)]

    @cached_property
    def _sorted_root(self) -> tuple[Indices, Array]:
        return self._root.sort(self.ranks, len(self.X))


def worth_splitting(tree: Grown, alpha: float) -> Array:
    """True at each node whose best subtree lowers the cost, compared with a leaf."""
    n, left = tree.size[0], tree.splits.left
    saving = np.zeros(len(tree.size))
    for node in reversed(split_nodes(tree)):  # children before their parents
        below = saving[left[node]] + saving[left[node] + 1]
        saving[node] = max(0, tree.fall[node] / n - alpha + below)
    return saving > 0


def pruned(tree: Grown, alpha: float) -> Grown:
    """The subtree of least cost, and the smallest if several tie."""
    is_split = worth_splitting(tree, alpha * (1 + ALPHA_TIE))
    kept, left = np.arange(len(is_split)) == 0, tree.splits.left
    for node in split_nodes(tree):
        kept[left[node] : left[node] + 2] = kept[node] and is_split[node]
    column = np.where(is_split, tree.splits.column, LEAF)
    facts = {k: v[kept] for k, v in vars(tree).items() if isinstance(v, np.ndarray)}
    splits = Splits(1, column[kept], tree.splits.threshold[kept])
    return replace(tree, splits=splits, **facts)


def weakest_links(tree: Grown) -> list[tuple[float, int]]:
    """The groups of splits that go together as α rises: the α, and how many go.

    A group goes when α reaches its mean fall in RSS/n. A split cannot go before those
    below it, so it joins up with any group there that would outlast it.
    """
    heaps: dict[int, list[tuple[float, int]]] = {}  # of (−α, splits), strongest first
    for node in reversed(split_nodes(tree)):
        left = int(tree.splits.left[node])
        few, heap = sorted((heaps.pop(left, []), heaps.pop(left + 1, [])), key=len)
        for group in few:
            heappush(heap, group)
        fall, size = float(tree.fall[node] / tree.size[0]), 1
        while heap and -heap[0][0] >= fall / size:
            minus_alpha, more = heappop(heap)
            fall, size = fall - minus_alpha * more, size + more
        heappush(heap, (-fall / size, size))
        heaps[node] = heap
    return sorted((-minus_alpha, size) for minus_alpha, size in heaps.get(0, []))


def path_of(tree: Grown) -> "PruningPath":
    """Every subtree that is the best for some α."""
    is_leaf = tree.splits.column == LEAF
    leaves, impurity = int(is_leaf.sum()), tree.rss[is_leaf].sum() / tree.size[0]
    steps, latest = {0.0: (leaves, impurity)}, 0.0
    for alpha, lost in weakest_links(tree):
        leaves, impurity = leaves - lost, impurity + alpha * lost
        if alpha > latest * (1 + ALPHA_TIE):
            latest = alpha
        steps[latest] = leaves, impurity
    sizes, impurities = map(np.array, zip(*steps.values(), strict=True))
    return PruningPath(np.array(list(steps)), sizes, impurities)


@dataclass(frozen=True, eq=False, repr=False)
class TreeFit(Result):
    """What regression and classification trees have in common."""

    _encoding: Encoding
    _tree: Grown

    @property
    def leaves(self) -> int:
        """The number of leaves."""
        return (len(self._tree.size) + 1) // 2

    @property
    def depth(self) -> int:
        """The number of splits on the longest way from the root to a leaf."""
        return max(depth for _, depth in walk(self._tree, set(split_nodes(self._tree))))

    @property
    def splits(self) -> tuple[tuple[str, float], ...]:
        """Each split's column and threshold, by depth and then from left to right.

        A level of a text column is named as its dummy variable is, and splits at 0.5.
        """
        names, splits = self._encoding.names, self._tree.splits
        return tuple(
            (names[splits.column[node]], float(splits.threshold[node]))
            for node in split_nodes(self._tree)
        )

    def prune(self, alpha: float | None = None, *, leaves: int | None = None) -> Self:
        """The smallest subtree with the least impurity + alpha × number of leaves.

        The impurity is the training MSE, or the Gini impurity averaged over the rows,
        so `alpha` is scikit-learn's `ccp_alpha`. Give `leaves` instead for the largest
        subtree on the `pruning_path` that has no more than that number.
        """
        if (alpha is None) == (leaves is None):
            raise ValueError("Give one of alpha and leaves, as in prune(leaves=3).")
        if leaves is not None:
            path = self.pruning_path()
            alpha = path.alphas[path.leaves <= check_count("leaves", leaves)][0]
        return replace(self, _tree=pruned(self._tree, check_number("alpha", alpha, 0)))

    def pruning_path(self) -> "PruningPath":
        """Every subtree that `prune` can give, with the alpha at which it appears."""
        return path_of(self._tree)

    def draw(self, ax: "Axes | None" = None) -> None:
        """Draw the tree, on new axes unless given some. Yes leads to the left.

        A leaf shows its prediction and its number of rows. Eight to twelve fit across a
        figure: of a larger tree the main splits are drawn, and … marks the rest.
        """
        from mlnotes.plots.trees import draw_tree

        draw_tree(ax, self._tree, self._encoding, self._leaf_label)

    def draw_regions(self, ax: "Axes", *, labels: bool = True) -> None:
        """Draw the boxes of a tree on two numeric columns, within the axes' limits.

        Plot the data first, with the first column across. With `labels`, each box
        that has room shows its prediction.
        """
        from mlnotes.plots.trees import draw_regions

        features = self._encoding.features
        if len(features) != 2 or any(feature.levels for feature in features):
            raise ValueError(
                "Regions can be drawn only for a tree on two columns of numbers, but "
                f"this one has {[feature.name for feature in features]}. Use draw()."
            )
        draw_regions(ax, self._tree, self._leaf_label if labels else None)

    def _means(self, X: Floats) -> Floats:
        return self._tree.mean[self._tree.splits.leaves(X)]

    @abstractmethod
    def _leaf_label(self, node: int) -> str:
        """The node's prediction, as text."""

    @abstractmethod
    def _describe(
        self, nodes: list[int]
    ) -> tuple[str, list[tuple[str, Iterable[Any]]]]:
        """The kind of tree, and columns to print about these nodes."""

    def _summary(self) -> Summary:
        tree = self._tree
        opened = main_splits(tree, PRINTED_SPLITS, PRINTED_DEPTH)
        rules, ends = {0: "all rows"}, {}
        for node in opened:
            name, *sides = conditions(tree, self._encoding, node)
            for child, side in enumerate(sides, int(tree.splits.left[node])):
                rules[child] = " ".join(f"{name} {side}".split())
        depths = dict(walk(tree, opened))
        for node in depths.keys() - opened:
            ends[node] = "leaf" if tree.splits.column[node] == LEAF else "…"
        kind, columns = self._describe(list(depths))
        hidden = self.leaves - 1 - len(opened)
        return Outline(
            f"{kind} tree with {self.leaves} {'leaves' if opened else 'leaf'}",
            [
                ("", ["  " * depth + rules[node] for node, depth in depths.items()]),
                ("rows", tree.size[list(depths)].tolist()),
                *columns,
                ("", [ends.get(node, "") for node in depths]),
            ],
            [f"Splits not shown, below the rows marked …: {hidden}"] if hidden else [],
        )


@dataclass(frozen=True, eq=False, repr=False)
class TreeRegressor(TreeFit):
    """The result of `tree_regressor`.

    >>> import mlnotes as ml
    >>> tree = ml.tree_regressor({"age": [1, 2, 3, 4]}, [0, 2, 10, 14], min_leaf=1)
    >>> tree.leaves, tree.depth, tree.splits[0]
    (4, 2, ('age', 2.5))
    >>> tree.prune(alpha=1).predict([1, 2, 3, 4]).tolist()
    [1.0, 1.0, 10.0, 14.0]
    """

    def predict(self, X: Data) -> Floats:
        """The mean y in the leaf that each of m new rows reaches, with shape (m,)."""
        return self._means(self._encoding.matrix(X))[:, 0]

    def _leaf_label(self, node: int) -> str:
        return format_number(self._tree.mean[node, 0])

    def _describe(
        self, nodes: list[int]
    ) -> tuple[str, list[tuple[str, Iterable[Any]]]]:
        # Ten digits first, so that rounding error does not decide how 1.0625 prints.
        rss = [float(f"{value:.10g}") for value in self._tree.rss[nodes]]
        return "Regression", [("RSS", rss), ("mean", self._tree.mean[nodes, 0])]


@dataclass(frozen=True, eq=False, repr=False)
class TreeClassifier(TreeFit, Classifier):
    """The result of `tree_classifier`.

    >>> import mlnotes as ml
    >>> tree = ml.tree_classifier([1, 2, 3, 4, 5, 6], list("aaabab"), min_leaf=3)
    >>> tree.predict_proba([2, 5]).round(2).tolist(), tree.predict([5]).tolist()
    ([[1.0, 0.0], [0.33, 0.67]], ['b'])
    """

    def _probabilities(self, X: Floats) -> Floats:
        return self._means(X)

    def _leaf_label(self, node: int) -> str:
        return self._labels()[int(self._tree.mean[node].argmax())]

    def _describe(
        self, nodes: list[int]
    ) -> tuple[str, list[tuple[str, Iterable[Any]]]]:
        shares = self._tree.mean[nodes]
        return "Classification", [
            ("Gini", (1 - (shares**2).sum(axis=1)).round(10).round(3)),
            ("class", [self._leaf_label(node) for node in nodes]),
            ("share", shares.max(axis=1).round(3)),
        ]


@dataclass(frozen=True, eq=False, repr=False)
class PruningPath(Result):
    """The nested subtrees that pruning gives as α rises, ending with a single leaf.

    >>> import mlnotes as ml
    >>> tree = ml.tree_regressor([1, 2, 3, 4], [0, 2, 10, 14], min_leaf=1)
    >>> path = tree.pruning_path()
    >>> path.alphas.round(2).tolist(), path.leaves.tolist()
    ([0.0, 0.5, 2.0, 30.25], [4, 3, 2, 1])
    """

    alphas: Floats
    """The least α at which `prune` gives each subtree, rising from 0."""
    leaves: Indices
    """The number of leaves in each subtree."""
    impurities: Floats
    """Each subtree's training MSE, or its Gini impurity averaged over the rows."""

    def _summary(self) -> Summary:
        last = slice(-20, None)
        hidden = len(self.alphas) - len(self.alphas[last])
        return Summary(
            "Cost-complexity pruning: each subtree and the least alpha that gives it",
            [
                ("leaves", map(str, self.leaves[last])),
                ("alpha", self.alphas[last]),
                ("impurity", self.impurities[last]),
            ],
            [f"Larger subtrees not shown: {hidden}"] if hidden else [],
        )
