"""Bagging and random forests: the average of B trees,

    f̂(x) = (f̂₁(x) + … + f̂_B(x)) / B

each grown on a bootstrap sample of the rows. In a random forest each split chooses
among a few features drawn afresh, which makes the trees less alike. A row is out of
bag for the trees whose samples left it out, and is a test row for them.
"""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from math import isqrt

import numpy as np

from mlnotes.classification.classifier import Classifier
from mlnotes.data.arrays import Array, Data, Floats, Indices, read_only
from mlnotes.data.encoding import Encoding, Level
from mlnotes.data.options import check_count
from mlnotes.data.results import Result, Summary, format_number
from mlnotes.evaluation.progress import with_progress
from mlnotes.trees.grown import Grown, Splits
from mlnotes.trees.inputs import limits, with_classes, with_numbers
from mlnotes.trees.tree import Draw, Grower

# Small trees are grown together, until their samples hold about this many values.
# The random numbers are used in that order, so a change here changes every forest.
CELLS = 2**17
TIE = 1e-12  # mean shares of a vote that agree this closely differ only by rounding


def grow_grove(
    grower: Grower, y: Floats, trees: int, draws: list[Draw], rng: "np.random.Generator"
) -> "Grove":
    """Grow trees on bootstrap samples, with a draw of features at every node."""
    n = len(grower.X)
    samples = rng.integers(n, size=(trees, n)).astype(np.intp)
    out_of_bag = np.ones((trees, n), dtype=bool)
    np.put_along_axis(out_of_bag, samples, False, axis=1)
    grown = Grown.of(grower.levels(y, samples, draws))
    return Grove(grown.splits, grown.mean, out_of_bag)


def draw_features(
    owners: Indices, features: int, rng: "np.random.Generator", nodes: int
) -> Indices:
    """For each node, the columns of some features drawn at random, as drawn.

    `owners` gives each column's feature: a text feature has a column for each level.
    """
    p = owners[-1] + 1
    turns = rng.permuted(np.tile(np.arange(p), (nodes, 1)), axis=1)
    if p == len(owners):
        return turns[:, :features].T
    turns = turns[:, owners]
    counts = (turns < features).sum(axis=1, keepdims=True)
    columns = turns.argsort(axis=1, kind="stable")[:, : counts.max()]
    # A node with fewer columns than another fills its list by repeating the first.
    return np.where(np.arange(counts.max()) < counts, columns, columns[:, :1]).T


def forest_regressor(
    X: Data,
    y: Data,
    trees: int = 100,
    features: int | None = None,
    seed: int = 0,
    *,
    min_leaf: int = 5,
) -> "ForestRegressor":
    """Average regression trees, each grown on a bootstrap sample and left unpruned.

    X has shape (n,) or (n, p), and y has shape (n,). Each split chooses among
    `features` of the p columns, by default p/3 rounded down, as in R. All p gives
    bagging. A text column counts as one, and a leaf needs `min_leaf` different rows,
    as in scikit-learn.

    Splits are as for `tree_regressor`, except that a tie goes to the feature drawn
    first. A node that its features cannot split draws twice as many. The samples
    depend on `seed` and on the order of the rows.

    >>> import mlnotes as ml
    >>> cars = ml.load("auto")
    >>> forest = ml.forest_regressor(cars[["weight", "year"]], cars["mpg"])
    >>> round(forest.oob_error), round(float(cars["mpg"].var()))
    (8, 61)
    """
    encoding, X, y = with_numbers(X, y)
    features = _check_features(features, encoding, len(encoding.features) // 3)
    groves = _grow(encoding, X, y[None], trees, features, seed, min_leaf)
    return ForestRegressor(encoding, features, groves, X.copy(), y[:, None])


def forest_classifier(
    X: Data,
    y: Data,
    trees: int = 100,
    features: int | None = None,
    seed: int = 0,
    *,
    min_leaf: int = 1,
    positive: Level | None = None,
) -> "ForestClassifier":
    """Average classification trees, each grown on a bootstrap sample.

    This is as `forest_regressor`, but with R's defaults for classes: `features` is √p
    rounded down, and a leaf may hold one row. The probabilities are the trees' mean,
    which is the share of their votes when the leaves are pure. A tied vote goes to the
    first of `classes`. Of two classes, `positive` names the one to put second.

    >>> import mlnotes as ml
    >>> forest = ml.forest_classifier(range(20), ["low"] * 10 + ["top"] * 10)
    >>> forest.predict([2, 17]).tolist()
    ['low', 'top']
    """
    encoding, X, classes, members = with_classes(X, y, positive)
    features = _check_features(features, encoding, isqrt(len(encoding.features)))
    groves = _grow(encoding, X, members, trees, features, seed, min_leaf)
    return ForestClassifier(encoding, classes, features, groves, X.copy(), members.T)


def _check_features(features: int | None, encoding: Encoding, default: int) -> int:
    if features is None:
        return max(default, 1)
    p = len(encoding.features)
    return check_count(f"With {p} column(s) in X, features", features, 1, p)


def _grow(
    encoding: Encoding,
    X: Floats,
    y: Floats,
    trees: int,
    features: int,
    seed: int,
    min_leaf: int,
) -> tuple["Grove", ...]:
    trees, grower = check_count("trees", trees), Grower(X, *limits(None, min_leaf))
    rng, p = _generator(seed), len(encoding.features)
    owners = np.repeat(np.arange(p), [len(f.names) for f in encoding.features])
    counts = sorted({min(features * 2**k, p) for k in range(p.bit_length() + 1)})
    draws: list[Draw] = [partial(draw_features, owners, m, rng) for m in counts]
    together = max(1, CELLS * p // (X.size * features))
    groves = []
    for tree in with_progress(range(trees), "Growing trees"):
        if tree % together == 0:
            groves.append(
                grow_grove(grower, y, min(together, trees - tree), draws, rng)
            )
    return tuple(groves)


def _generator(seed: int) -> "np.random.Generator":
    check_count("seed", seed, 0)
    return np.random.default_rng(int(seed))


@dataclass(frozen=True, eq=False)
class Grove:
    """Some of a forest's trees, which were grown together."""

    splits: Splits
    mean: Floats
    out_of_bag: Array  # a line for each tree, True at the rows that it did not see

    def predict(self, X: Floats, rows: Indices, trees: Indices) -> Floats:
        """For each pair of a row and a tree, the means in the leaf that it reaches."""
        return self.mean[self.splits.descend(X, rows, trees)]

    def each_tree(self, X: Floats) -> Iterator[Floats]:
        """Each tree's predictions for all the rows, made a few trees at a time."""
        step = max(1, CELLS // len(X))
        for first in range(0, self.splits.roots, step):
            trees = np.arange(first, min(first + step, self.splits.roots))
            rows = np.tile(np.arange(len(X)), len(trees))
            yield from np.split(self.predict(X, rows, trees.repeat(len(X))), len(trees))


@dataclass(frozen=True, eq=False, repr=False)
class ForestFit(Result):
    """What regression and classification forests have in common."""

    _encoding: Encoding
    features: int
    """The number of columns of X that each split chose among."""
    _groves: tuple[Grove, ...]
    _X: Floats
    _y: Floats  # a column for each response

    @property
    def trees(self) -> int:
        """The number of trees."""
        return sum(grove.splits.roots for grove in self._groves)

    @property
    def oob_error(self) -> float:
        """The MSE or error rate when each row is predicted by the trees that lack it.

        A row that is in every sample, as happens with few trees, is not counted.
        """
        return float(self.oob_errors[-1])

    @property
    def oob_errors(self) -> Floats:
        """The `oob_error` of the first tree, the first two, and so on: (trees,)."""
        return read_only(self._out_of_bag[1])

    @property
    def oob_predictions(self) -> Array:
        """Each training row's prediction by the trees that did not see it: (n,)."""
        means = self._out_of_bag[0]
        if len(lacking := np.flatnonzero(np.isnan(means[:, 0]))):
            raise ValueError(
                f"Row {lacking[0]} is in the sample of every tree, so it has no "
                "out-of-bag prediction. Grow more trees."
            )
        return read_only(self._decide(means))

    def predictions_by_tree(self, X: Data) -> Array:
        """What each tree alone predicts for m new rows, with shape (trees, m)."""
        X = self._encoding.matrix(X)
        return np.array([self._decide(means) for means in self._each_tree(X)])

    def importances(self, seed: int = 0) -> "Importances":
        """The permutation importance of each column of X.

        It is the rise in a tree's out-of-bag MSE or error rate when that column is
        shuffled among the tree's out-of-bag rows, averaged over the trees.
        """
        rng, groups = _generator(seed), self._encoding.groups
        rises = []
        for grove in with_progress(self._groves, "Shuffling columns"):
            trees, rows = grove.out_of_bag.nonzero()
            X, y, each = self._X[rows], self._y[rows], np.arange(len(rows))
            before = self._loss(y, grove.predict(X, each, trees))
            counts = np.bincount(trees)
            totals = []
            for columns in groups.values():
                # A random fraction shuffles rows, but keeps them with their tree.
                donors = rows[(trees + rng.random(len(rows))).argsort()]
                kept = X[:, columns]
                X[:, columns] = self._X[donors[:, None], columns]
                after = self._loss(y, grove.predict(X, each, trees))
                totals.append(np.bincount(trees, after - before)[counts > 0])
                X[:, columns] = kept
            rises.append(np.array(totals) / counts[counts > 0])
        by_tree = np.hstack(rises)
        if not by_tree.size:
            raise ValueError("No tree has a row that is out of bag. Use more rows.")
        return Importances(tuple(groups), by_tree.mean(axis=1))

    @cached_property
    def _out_of_bag(self) -> tuple[Floats, Floats]:
        """Each row's out-of-bag means, and the error as each tree is added."""
        means, seen = np.zeros(self._y.shape), np.zeros(len(self._y))
        losses, errors = np.zeros(len(self._y)), []
        for grove in with_progress(self._groves, "Predicting out of bag"):
            trees, all_rows = grove.out_of_bag.nonzero()
            predicted = grove.predict(self._X, all_rows, trees)
            ends = trees.searchsorted(np.arange(1, grove.splits.roots))
            parts = zip(
                np.split(all_rows, ends), np.split(predicted, ends), strict=True
            )
            for rows, new in parts:
                seen[rows] += 1
                means[rows] += (new - means[rows]) / seen[rows, None]
                losses[rows] = self._loss(self._y[rows], means[rows])
                count = np.count_nonzero(seen)
                errors.append(losses.sum() / count if count else np.nan)
        means[seen == 0] = np.nan
        return means, np.array(errors)

    def _each_tree(self, X: Floats) -> Iterator[Floats]:
        for grove in self._groves:
            yield from grove.each_tree(X)

    @abstractmethod
    def _decide(self, means: Floats) -> Array:
        """The prediction that goes with each row of means."""

    @abstractmethod
    def _loss(self, y: Floats, means: Floats) -> Floats:
        """The loss of each of those predictions."""

    def _describe(self, kind: str, error: str) -> Summary:
        p, n = len(self._encoding.features), len(self._y)
        method = "Bagging" if self.features == p else "Random forest"
        lacking = np.isnan(self._out_of_bag[0][:, 0]).sum()
        values = {
            "rows": str(n),
            "features for each split": f"{self.features} of {p}",
            f"out-of-bag {error}": format_number(self.oob_error),
        }
        return Summary(
            f"{method} of {self.trees} {kind} tree{'s' * (self.trees > 1)}",
            [("", list(values)), ("", list(values.values()))],
            [f"Rows never out of bag, and not counted: {lacking}"] if lacking else [],
        )


@dataclass(frozen=True, eq=False, repr=False)
class ForestRegressor(ForestFit):
    """The result of `forest_regressor`.

    >>> import mlnotes as ml
    >>> forest = ml.forest_regressor(range(40), [0] * 20 + [8] * 20, trees=30)
    >>> forest.predict([3, 36]).tolist(), forest.predictions_by_tree([3, 36]).shape
    ([0.0, 8.0], (30, 2))
    """

    def predict(self, X: Data) -> Floats:
        """The mean of the trees' predictions for m new rows, with shape (m,)."""
        trees = self._each_tree(self._encoding.matrix(X))
        first = next(trees)[:, 0]  # differences from it keep the digits of a large y
        differences = sum(means[:, 0] - first for means in trees)
        return np.asarray(first + differences / self.trees)

    def _decide(self, means: Floats) -> Array:
        return means[:, 0]

    def _loss(self, y: Floats, means: Floats) -> Floats:
        return (y - means)[:, 0] ** 2

    def _summary(self) -> Summary:
        return self._describe("regression", "MSE")


@dataclass(frozen=True, eq=False, repr=False)
class ForestClassifier(ForestFit, Classifier):
    """The result of `forest_classifier`.

    >>> import mlnotes as ml
    >>> forest = ml.forest_classifier([0, 1] * 20, ["no", "yes"] * 20)
    >>> forest.oob_error, forest.oob_predictions[:2].tolist()
    (0.0, ['no', 'yes'])
    """

    def _probabilities(self, X: Floats) -> Floats:
        return np.asarray(sum(self._each_tree(X)) / self.trees)

    def _choose(self, X: Floats) -> Indices:
        return _winner(self._probabilities(X))

    def _decide(self, means: Floats) -> Array:
        return self.classes[_winner(means)]

    def _loss(self, y: Floats, means: Floats) -> Floats:
        return np.asarray(1 - y[np.arange(len(y)), _winner(means)])

    def _summary(self) -> Summary:
        return self._describe("classification", "error rate")


def _winner(shares: Floats) -> Indices:
    return np.asarray(
        (shares >= shares.max(axis=1, keepdims=True) - TIE).argmax(axis=1)
    )


@dataclass(frozen=True, eq=False, repr=False)
class Importances(Result):
    """A forest's permutation importances. They print largest first.

    >>> import mlnotes as ml
    >>> cars = ml.load("auto")
    >>> forest = ml.forest_regressor(cars[["year", "weight"]], cars["mpg"])
    >>> importances = forest.importances()
    >>> importances["weight"] > importances["year"] > 0
    True
    """

    names: tuple[str, ...]
    """The columns of X, in their own order."""
    values: Floats
    """For each, the mean rise in a tree's out-of-bag error when it is shuffled."""

    def __getitem__(self, name: str) -> float:
        if name not in self.names:
            raise KeyError(
                f"There is no column {name!r}. There are {list(self.names)}."
            )
        return float(self.values[self.names.index(name)])

    def _summary(self) -> Summary:
        order = np.argsort([-float(f"{v:.10g}") for v in self.values], kind="stable")
        return Summary(
            "Permutation importance: the rise in a tree's out-of-bag error",
            [("", [self.names[j] for j in order]), ("rise", self.values[order])],
        )
