"""Gradient boosting: a sum of small trees, each fitted to what the others have missed.

    f̂(x) = f₀ + rate · (g₁(x) + … + g_B(x))

f₀ is the best constant. Tree g_b is grown on the residuals, which are the negative
gradient of the loss: y − f for squared loss, and y − p for log loss, where f is the
log odds of p. Each leaf then takes a Newton step, the sum of its residuals over the
sum of the loss's second derivatives. For squared loss that is the mean residual.
"""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Self, TypeAlias

import numpy as np

from mlnotes.classification.classifier import Classifier
from mlnotes.classification.logistic_regression import sigmoid
from mlnotes.data.arrays import Array, Data, Floats
from mlnotes.data.columns import as_column, is_categorical
from mlnotes.data.encoding import Encoding, Level
from mlnotes.data.frames import columns_of
from mlnotes.data.options import check_choice, check_count, check_number
from mlnotes.data.results import Result, Summary, format_number
from mlnotes.evaluation.progress import with_progress
from mlnotes.numerics.leaf_steps import without_overshoot
from mlnotes.trees.grown import Splits
from mlnotes.trees.inputs import limits, with_classes, with_numbers
from mlnotes.trees.tree import Grower

FLAT = 1e-150  # a leaf whose loss curves less than this takes no step
TIE = 1e-12  # log odds this close to 0 differ from it only by rounding

# Takes y and f, and gives the negative gradient and the second derivative at each row.
Loss: TypeAlias = Callable[[Floats, Floats], tuple[Floats, Floats]]
# A tree, and what it adds to f at each of its leaves.
Round: TypeAlias = tuple[Splits, Floats]


def squared_loss(y: Floats, f: Floats) -> tuple[Floats, Floats]:
    """The residual y − f and the second derivative 1, for the loss (y − f)²/2."""
    return y - f, np.ones(len(y))


def log_loss(y: Floats, f: Floats) -> tuple[Floats, Floats]:
    """The residual y − p and the second derivative p(1 − p), for log odds f."""
    p, q = sigmoid(f), sigmoid(-f)  # q is 1 − p, with all its digits
    return np.where(y == 1, q, -p), p * q


def boost(
    grower: Grower, y: Floats, start: float, loss: Loss, trees: int, rate: float
) -> Iterator[Round]:
    """Grow each tree on the residuals, and add a small part of it to the fit f."""
    f = np.full(len(y), start)
    for _ in with_progress(range(trees), "Boosting"):
        residual, curvature = loss(y, f)
        tree = grower.splits(residual)
        leaf = tree.leaves(grower.X)
        step = rate * newton(np.bincount(leaf, residual), np.bincount(leaf, curvature))
        if loss is log_loss:
            step = without_overshoot(step, leaf, y, f)
        f += step[leaf]
        yield tree, step


def newton(residual: Array, curvature: Array) -> Floats:
    """Their ratio, or 0 where the loss is flat."""
    return residual / np.where(curvature < FLAT, np.inf, curvature)


def boosting(
    X: Data,
    y: Data,
    trees: int = 100,
    rate: float = 0.1,
    max_depth: int | None = 2,
    min_leaf: int = 5,
    *,
    loss: str | None = None,
    positive: Level | None = None,
) -> "BoostingRegressor | BoostingClassifier":
    """Add up small trees, each fitted to the residuals and shrunk by `rate`.

    X has shape (n,) or (n, p), and y has shape (n,). The trees are grown as in
    `tree_regressor`, on all the rows, so nothing is random. `rate` is at most 1.

    `loss` is "squared", which starts from the mean and predicts numbers, or "log",
    which starts from the log odds and classifies into two classes. Left out, it is
    "log" if y holds text, booleans, categories or **just the numbers 0 and 1**, or if
    `positive` names the class to put second. For other numbers it is "squared".
    A leaf's step is halved for as long as it would raise the training loss, which can
    happen under log loss when a class is rare. scikit-learn takes the whole step.

    At a rate of one half, each round here removes half of what is left:

    >>> import mlnotes as ml
    >>> x = [1, 2, 3, 4]
    >>> fit = ml.boosting(x, [0, 0, 16, 16], trees=3, rate=0.5, min_leaf=1)
    >>> fit.predictions_by_round([1, 4]).tolist()
    [[4.0, 12.0], [2.0, 14.0], [1.0, 15.0]]
    >>> ml.boosting(x, [0, 0, 1, 1], min_leaf=1).predict([1, 4]).tolist()
    [0, 1]
    """
    trees, sizes = check_count("trees", trees), limits(max_depth, min_leaf)
    rate = check_number("rate", check_number("rate", rate, 0, strict=True), 0, 1)
    if _choose_loss(loss, y, positive) == "squared":
        encoding, X, y = with_numbers(X, y)
        mean = float(y.mean())  # taken out first, so that a large y keeps its digits
        rounds = boost(Grower(X, *sizes), y - mean, 0.0, squared_loss, trees, rate)
        return BoostingRegressor(encoding, rate, mean, tuple(rounds))
    encoding, X, classes, members = with_classes(X, y, positive)
    if len(classes) > 2:
        raise ValueError(
            f"Boosting with log loss needs two classes, but y has {len(classes)}. "
            f"Compare one with the rest, as in y == {classes[0].item()!r}, or use "
            "forest_classifier."
        )
    log_odds = float(np.log(members[1].sum() / members[0].sum()))
    rounds = boost(Grower(X, *sizes), members[1], log_odds, log_loss, trees, rate)
    return BoostingClassifier(encoding, classes, rate, log_odds, tuple(rounds))


def _choose_loss(loss: str | None, y: Data, positive: Level | None) -> str:
    if loss is not None:
        check_choice("loss", loss, ["squared", "log"])
        if loss == "squared" and positive is not None:
            raise ValueError("positive names a class, so it needs loss='log'.")
        return loss
    values = as_column(y, "y")
    is_declared = any(map(is_categorical, columns_of(y)[0].values()))
    if positive is not None or is_declared or values.dtype.kind in "Ub":
        return "log"
    return "log" if np.array_equal(np.unique(values), [0, 1]) else "squared"


@dataclass(frozen=True, eq=False, repr=False)
class BoostingFit(Result):
    """What boosting with either loss has in common."""

    _encoding: Encoding
    rate: float
    """The factor by which each tree was shrunk."""
    _start: float
    _rounds: tuple[Round, ...]

    @property
    def trees(self) -> int:
        """The number of trees, one for each round."""
        return len(self._rounds)

    def stop_at(self, trees: int) -> Self:
        """The model as it stood after this many rounds, without fitting again."""
        trees = check_count("trees", trees, 1, self.trees)
        return replace(self, _rounds=self._rounds[:trees])

    def _f_by_round(self, X: Floats) -> Iterator[Floats]:
        total: Floats = np.zeros(len(X))
        for tree, step in self._rounds:
            total = total + step[tree.leaves(X)]
            yield self._start + total

    def _f(self, X: Floats) -> Floats:
        return deque(self._f_by_round(X), maxlen=1).pop()

    def _describe(self, loss: str, start: str) -> Summary:
        leaves = max((len(tree.column) + 1) // 2 for tree, _ in self._rounds)
        values = {
            "rate": self.rate,
            "most leaves in a tree": leaves,
            start: self._start,
        }
        return Summary(
            f"Boosting of {self.trees} tree{'s' * (self.trees > 1)} with {loss} loss",
            [("", list(values)), ("", map(format_number, values.values()))],
        )


@dataclass(frozen=True, eq=False, repr=False)
class BoostingRegressor(BoostingFit):
    """The result of `boosting` with squared loss.

    >>> import mlnotes as ml
    >>> fit = ml.boosting([1, 2, 3, 4], [0, 0, 16, 16], rate=0.5, min_leaf=1)
    >>> fit.stop_at(2).predict([1, 4]).tolist()
    [2.0, 14.0]
    """

    def predict(self, X: Data) -> Floats:
        """The mean of y plus all the shrunken trees, for m new rows: shape (m,)."""
        return self._f(self._encoding.matrix(X))

    def predictions_by_round(self, X: Data) -> Floats:
        """`predict` after one round, two, and so on, with shape (trees, m)."""
        return np.array(list(self._f_by_round(self._encoding.matrix(X))))

    def _summary(self) -> Summary:
        return self._describe("squared", "starting mean")


@dataclass(frozen=True, eq=False, repr=False)
class BoostingClassifier(BoostingFit, Classifier):
    """The result of `boosting` with log loss. Even odds go to the first class.

    >>> import mlnotes as ml
    >>> fit = ml.boosting([1, 2, 3, 4], ["no", "no", "yes", "yes"], 3, min_leaf=1)
    >>> fit.probabilities_by_round([4])[:, 0, 1].round(2).tolist()
    [0.55, 0.59, 0.63]
    """

    def predictions_by_round(self, X: Data) -> Array:
        """`predict` after one round, two, and so on, with shape (trees, m)."""
        return np.asarray(self.classes[self.probabilities_by_round(X).argmax(axis=-1)])

    def probabilities_by_round(self, X: Data) -> Floats:
        """`predict_proba` after one round, two, and so on: shape (trees, m, 2)."""
        return _both_classes(np.array(list(self._f_by_round(self._encoding.matrix(X)))))

    def _probabilities(self, X: Floats) -> Floats:
        return _both_classes(self._f(X))

    def _summary(self) -> Summary:
        return self._describe("log", f"starting log odds of {self._labels()[1]}")


def _both_classes(f: Floats) -> Floats:
    f = np.stack([-f, f], axis=-1)
    return np.where(abs(f) < TIE, 0.5, sigmoid(f))
