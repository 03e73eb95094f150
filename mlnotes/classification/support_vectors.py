"""Support vector machines: the hinge loss, with a ridge penalty.

With the classes coded as y = −1 and +1, and the score f(x) = β₀ + xᵀβ, minimise

    ‖β‖²/2 + C Σ max(0, 1 − yᵢf(xᵢ))

At the minimum β = Σ αᵢyᵢxᵢ and Σ αᵢyᵢ = 0, where the multiplier αᵢ is 0 for a row
beyond the margin, C for one that violates it, and in between for one on it. So

    f(x) = β₀ + Σ αᵢyᵢK(x, xᵢ)

where K is the dot product, or any other kernel in its place.

The minimum is found by the method of multipliers. Round off the corner of the hinge,
so that Newton's method applies, and read the αᵢ from the slopes of the rounded loss.
Then round it more tightly, in a way that keeps those slopes at the corner, and repeat
until they stop changing. Below, `a` holds the products αᵢyᵢ.
"""

from dataclasses import dataclass
from functools import partial
from itertools import combinations

import numpy as np

from mlnotes.classification.classifier import Classifier, without_overflow
from mlnotes.data.arrays import Array, Data, Floats, Indices
from mlnotes.data.encoding import Level
from mlnotes.data.inputs import classification_inputs
from mlnotes.data.options import check_choice, check_count, check_number
from mlnotes.data.results import Summary
from mlnotes.evaluation.progress import with_progress
from mlnotes.numerics.design import row_blocks
from mlnotes.numerics.distance_table import squared_distance_table
from mlnotes.numerics.line_search import best_length

MAX_ROWS = 5000  # the kernel matrix then takes 200 MB
MANY_COLUMNS = 200  # beyond this, even a linear fit is quicker with that matrix
ROUNDS, STEPS_PER_ROUND = 40, 200
# These three are in the units of the score, which is ±1 at the margin.
NEGLIGIBLE = 1e-12
TOLERANCE = 1e-9
ROUGHEST = 1e-6  # the most that the tolerance is relaxed to allow for rounding

NO_PROBABILITIES = (
    "A support vector machine gives no probabilities: the hinge loss aims only at "
    "which class is more likely, not at how much more. Use decision_function(X), "
    "whose scores work in roc and can be compared with any threshold. To turn them "
    "into probabilities, fit logistic to the scores of held-out rows."
)


def linear_kernel(U: Floats, V: Floats) -> Floats:
    """uᵀv, for each row u of U and each row v of V."""
    return np.asarray(U @ V.T)


def polynomial_kernel(
    U: Floats, V: Floats, gamma: float, degree: int, coef0: float
) -> Floats:
    """(γuᵀv + c)ᵈ, for each row u of U and each row v of V."""
    return np.asarray((gamma * U @ V.T + coef0) ** degree)


def radial_kernel(U: Floats, V: Floats, gamma: float) -> Floats:
    """exp(−γ‖u − v‖²), for each row u of U and each row v of V."""
    squared_distances = squared_distance_table(U, V, within=1e-12 / gamma)
    return np.asarray(np.exp(-gamma * squared_distances))


def svm(
    X: Data,
    y: Data,
    cost: float = 1,
    kernel: str = "linear",
    gamma: float | None = None,
    *,
    degree: int = 3,
    coef0: float = 0,
    positive: Level | None = None,
) -> "SVMFit":
    """A support vector machine, with the conventions of libsvm.

    X has shape (n,) or (n, p), and y has shape (n,). The columns are used as given,
    so standardise them first if their units differ. `cost` is C, the price of
    violating the margin: the larger it is, the more flexible the fit.

    The `kernel` is "linear", uᵀv; "polynomial", (gamma·uᵀv + coef0)^degree; or
    "radial", exp(−gamma·‖u − v‖²). By default `gamma` is 1/p, counting dummy
    variables. A kernel ignores the options that are not in its formula.

    With several classes, a machine is fitted to each pair, and they vote. Of two
    classes, `positive` names the one to put second.

    The polynomial and radial kernels need an n × n matrix, and take at most 5,000 rows
    in any two classes together. The linear kernel takes any number of rows, if it has
    no more columns than that. The answer meets the conditions for a minimum, or a
    ValueError says that it did not converge.

    The boundary lies midway between the closest rows, and the others play no part:

    >>> import mlnotes as ml
    >>> fit = ml.svm([-50, 1, 3, 4], ["low", "low", "top", "top"])
    >>> fit.predict([1.9, 2.1]).tolist(), fit.support.tolist()
    (['low', 'top'], [1, 2])
    """
    encoding, X, classes, codes = classification_inputs(X, y, positive)
    cost = check_number("cost", cost, 0, strict=True)
    check_choice("kernel", kernel, ["linear", "polynomial", "radial"])
    gamma = 1 / X.shape[1] if gamma is None else gamma
    similarity = Kernel(
        kernel,
        check_number("gamma", gamma, 0, strict=True),
        check_count("degree", degree),
        check_number("coef0", coef0, 0),
    )
    n = int(np.sort(np.bincount(codes))[-2:].sum())
    if n > MAX_ROWS and (kernel != "linear" or X.shape[1] > MAX_ROWS):
        raise ValueError(
            f"This fit needs an n × n matrix, so two classes may have at most "
            f"{MAX_ROWS:,} rows between them, not {n:,}. Fit a sample of the rows, or "
            f"use the linear kernel with at most {MAX_ROWS:,} columns."
        )

    # Only the polynomial kernel depends on the origin. For the others it is moved,
    # so that timestamps keep their digits.
    centre = np.zeros(X.shape[1]) if kernel == "polynomial" else np.median(X, axis=0)
    X, machines = X - centre, []
    for first, second in with_progress(_pairs(classes), "Pairs of classes"):
        signs = 1.0 * (codes == second) - (codes == first)
        try:
            with np.errstate(all="ignore"):  # an overflow ends in the error below
                machines.append(fit_pair(X, signs, cost, similarity))
        except (ArithmeticError, np.linalg.LinAlgError):
            raise ValueError(
                f"The support vector machine did not converge at cost = {cost:g}, with "
                f"{similarity}. Standardise the columns (subtract the mean, and divide "
                "by the standard deviation), or use a smaller cost."
            ) from None
    return SVMFit(encoding, classes, cost, similarity, centre, codes, tuple(machines))


def fit_pair(X: Floats, signs: Floats, cost: float, kernel: "Kernel") -> "Machine":
    """The machine for the rows whose signs are −1 and +1. The others have sign 0."""
    rows = np.flatnonzero(signs)
    X, y = X[rows], signs[rows]
    is_wide = X.shape[1] > MANY_COLUMNS and len(X) <= MAX_ROWS
    by_columns = kernel.name == "linear" and not is_wide
    space = Columns(X) if by_columns else Similarities(kernel(X, X))
    weights, a = minimise_hinge(space, y, cost)
    f = space.matrix @ weights
    intercept = best_intercept(y, f)

    alpha = np.zeros(len(signs))
    alpha[rows] = abs(a)
    support = rows[(y * (intercept + f) <= 1 + ROUGHEST) | (a != 0)]
    if kernel.name != "linear":
        return Machine(intercept, a[a != 0], X[a != 0], alpha, support)
    return Machine(intercept, weights if by_columns else a @ X, None, alpha, support)


def best_intercept(y: Floats, f: Floats) -> float:
    """The β₀ that gives the scores β₀ + f the least hinge loss; of many, the middle."""
    # The slope of the total loss starts at −positives, and rises by 1 at each corner.
    corners, positives = np.sort(y - f), np.count_nonzero(y > 0)
    return float(corners[positives - 1] + corners[positives]) / 2


def minimise_hinge(
    space: "Columns | Similarities", y: Floats, cost: float
) -> tuple[Floats, Floats]:
    """The weights of the best score, and the products a = αy."""
    low, high = np.minimum(0, cost * y), np.maximum(0, cost * y)
    weights: Floats = np.zeros(space.matrix.shape[1])
    f: Floats = np.zeros(len(y))
    a: Floats = np.zeros(len(y))
    # The first parabola spans part of the margin, unless that would make it too sharp.
    softness = max(0.4 / cost, 1e-4 * space.mean_square())
    for _ in with_progress(range(ROUNDS), "Rounds"):
        loss = RoundedHinge(y + softness * a, softness, low, high)
        if (curved := (low < a) & (a < high)).any():
            # Start from the best fit in which no row leaves its piece of the loss.
            pull = np.where(curved, (loss.target - f) / softness, a)
            step, shift = space.newton_step(weights, pull, curved, softness)
            weights, f = weights + step, f + space.matrix @ step + shift
        weights, f = newton(space, loss, weights, f)
        weights, a = space.read_multipliers(weights, loss, f)
        afresh = space.matrix @ weights  # free of the rounding that the steps gathered
        f = afresh + np.mean(f - afresh)
        # No row may fall short of its margin unless α = C, or exceed it unless α = 0.
        miss = np.maximum((y - f) * (a < high), (f - y) * (a > low)).max()
        if miss <= np.clip(100 * space.rounding(weights), TOLERANCE, ROUGHEST):
            return weights, a
        softness /= 10
    raise ArithmeticError("The multipliers did not settle.")


def newton(
    space: "Columns | Similarities", loss: "RoundedHinge", weights: Floats, f: Floats
) -> tuple[Floats, Floats]:
    """The weights and scores at which the penalty plus the rounded loss is least."""
    for steps in range(STEPS_PER_ROUND):
        pull, cut = loss.pull(f)
        curved = cut == 0
        curved[abs(cut).argmin()] = True  # β₀ needs the curvature of at least one row
        step, shift = space.newton_step(weights, pull, curved, loss.softness)
        moved = space.matrix @ step
        change, rounding = moved + shift, space.rounding(weights)
        if not (np.isfinite(change).all() and rounding < 1e3 * ROUGHEST):
            break
        # While no row leaves its piece of the loss, the step is exact.
        stays = np.sign(loss.pull(f + change)[1]) == np.sign(cut)
        # Tiny steps that never end are made of rounding error.
        small = max(rounding, ROUGHEST) if steps > STEPS_PER_ROUND / 2 else rounding
        if (stays.all() and not cut.all()) or abs(change).max() <= small:
            return weights + step, f + change
        gradient = space.penalty_gradient(step, moved)
        penalty = float(weights @ gradient), float(step @ gradient)
        limits = loss.low, loss.high
        length = best_length(penalty, change, pull + cut, loss.softness, limits)
        weights, f = weights + length * step, f + length * change
    raise ArithmeticError("Newton's method did not settle.")


@dataclass(frozen=True, eq=False)
class RoundedHinge:
    """C times each row's hinge loss, with a parabola in place of its corner."""

    target: Floats  # the score at the vertex of the parabola
    softness: float  # the reciprocal of its second derivative
    low: Floats  # the limits of a: 0 and C, or −C and 0
    high: Floats

    def pull(self, f: Floats) -> tuple[Floats, Floats]:
        """Minus the slope of each row's loss at f, and what the limits cut from it."""
        unlimited = (self.target - f) / self.softness
        pull = np.minimum(np.maximum(unlimited, self.low), self.high)
        return pull, unlimited - pull


@dataclass(frozen=True, eq=False)
class Columns:
    """Scores β₀ + Xβ, with the penalty ‖β‖²/2. The weights are β."""

    matrix: Floats

    def newton_step(
        self, beta: Floats, pull: Floats, curved: Array, softness: float
    ) -> tuple[Floats, float]:
        """The changes in β and β₀: a ridge regression on the curved rows."""
        rows, total = self.matrix[curved], pull.sum()
        mean = rows.sum(axis=0) / len(rows)
        descent = pull @ self.matrix - beta - total * mean
        # The Hessian is I + DᵀD, but forming that sum could round the I away.
        D = (rows - mean) / softness**0.5
        inverse = np.linalg.inv(np.linalg.qr(np.vstack([D, np.eye(len(beta))]), "r"))
        step = inverse @ (descent @ inverse)
        return step, softness * total / len(rows) - mean @ step

    def penalty_gradient(self, beta: Floats, X_beta: Floats) -> Floats:
        return beta

    def read_multipliers(
        self, beta: Floats, loss: RoundedHinge, f: Floats
    ) -> tuple[Floats, Floats]:
        return beta, loss.pull(f)[0]

    def mean_square(self) -> float:
        return float(np.sum(self.matrix**2) / len(self.matrix))

    def rounding(self, beta: Floats) -> float:
        return NEGLIGIBLE


@dataclass(frozen=True, eq=False)
class Similarities:
    """Scores β₀ + Ka, with the penalty aᵀKa/2. The weights are a."""

    matrix: Floats

    def newton_step(
        self, a: Floats, pull: Floats, curved: Array, softness: float
    ) -> tuple[Floats, float]:
        """The changes in a and β₀. Only the curved rows need a system of equations."""
        rows = np.flatnonzero(curved)
        step, K = np.where(curved, 0, pull - a), self.matrix[rows]
        system = np.ones((len(rows) + 1, len(rows) + 1))
        system[:-1, :-1] = K.take(rows, axis=1)
        np.fill_diagonal(system, np.append(system.diagonal()[:-1] + softness, 0))
        right = np.append(softness * (pull - a)[rows] - K @ step, -(a + step).sum())
        solution = np.linalg.solve(system, right)
        step[rows] = solution[:-1]
        return step, solution[-1]

    def penalty_gradient(self, a: Floats, K_a: Floats) -> Floats:
        return K_a

    def read_multipliers(
        self, a: Floats, loss: RoundedHinge, f: Floats
    ) -> tuple[Floats, Floats]:
        """On a sharp parabola, the weight has more correct digits than the slope."""
        pull, cut = loss.pull(f)
        a = np.where(cut == 0, a.clip(loss.low, loss.high), pull)
        return a, a

    def mean_square(self) -> float:
        return float(self.matrix.diagonal().mean())

    def rounding(self, a: Floats) -> float:
        """The likely error in Ka, whose terms may be far larger than their sum."""
        lengths = np.sqrt(self.matrix.diagonal())
        return float(max(NEGLIGIBLE, 1e-17 * lengths.max() * (lengths @ abs(a))))


@dataclass(frozen=True)
class Kernel:
    """One of the three kernels, with its options."""

    name: str
    gamma: float
    degree: int
    coef0: float

    def __call__(self, U: Floats, V: Floats) -> Floats:
        if self.name == "polynomial":
            return polynomial_kernel(U, V, self.gamma, self.degree, self.coef0)
        if self.name == "radial":
            return radial_kernel(U, V, self.gamma)
        return linear_kernel(U, V)

    def __str__(self) -> str:
        gamma = f"gamma = {self.gamma:.4g}"
        options = {
            "linear": "",
            "polynomial": f" ({gamma}, degree = {self.degree}, coef0 = {self.coef0:g})",
            "radial": f" ({gamma})",
        }
        return f"a {self.name} kernel{options[self.name]}"


@dataclass(frozen=True, eq=False)
class Machine:
    """The fit to one pair of classes, whose score is positive for the second."""

    intercept: float
    weights: Floats  # one for each vector or, if there are none, for each column
    vectors: Floats | None
    alpha: Floats
    support: Indices

    def scores(self, X: Floats, kernel: Kernel) -> Floats:
        if self.vectors is None:
            sums = [X @ self.weights]
        else:
            blocks = row_blocks(len(X), len(self.vectors))
            sums = [kernel(X[block], self.vectors) @ self.weights for block in blocks]
        f = self.intercept + np.concatenate(sums)
        # Many rows may lie on a margin or the boundary. Rounding must not rank them.
        return np.where(abs(f - f.round()) <= 10 * TOLERANCE, f.round(), f)


def _pairs(classes: Array) -> list[tuple[int, int]]:
    return list(combinations(range(len(classes)), 2))


@dataclass(frozen=True, eq=False, repr=False)
class SVMFit(Classifier):
    """The result of `svm`: a score for each pair of classes, and no probabilities.

    >>> import mlnotes as ml
    >>> fit = ml.svm([-50, 1, 3, 4], ["low", "low", "top", "top"])
    >>> fit.coef.round(6).tolist(), fit.alpha.round(6).tolist()
    ([-2.0, 1.0], [0.0, 0.5, 0.5, 0.0])
    >>> fit.decision_function([1, 2.5, 3]).round(6).tolist()
    [-1.0, 0.5, 1.0]
    """

    cost: float
    """C, the weight of the hinge loss against the penalty."""
    _kernel: Kernel
    _centre: Floats
    _codes: Indices
    _machines: tuple[Machine, ...]

    @property
    def support(self) -> Indices:
        """The positions of the support vectors: the rows on or violating a margin.

        libsvm lists only those with α > 0, which is the same unless rows tie.
        """
        return np.unique(np.concatenate([each.support for each in self._machines]))

    @property
    def alpha(self) -> Floats:
        """The multiplier of each training row, from 0 to `cost`, with shape (n,).

        With several classes it has a row for each pair, as `coef` does. Where rows
        tie on the margin, other multipliers may give the same scores.
        """
        return self._by_pair([each.alpha for each in self._machines])

    @property
    def names(self) -> tuple[str, ...]:
        """The name of each entry of `coef`."""
        return ("(Intercept)", *self._encoding.names)

    @property
    def coef(self) -> Floats:
        """For the linear kernel, the intercept and then the slopes: shape (p + 1,).

        With several classes it has a row for each pair, in the order (0, 1), (0, 2),
        …, (1, 2), …, whose score is positive for the second of the pair.
        """
        if self._kernel.name != "linear":
            raise AttributeError(
                f"With {self._kernel} there is no slope for each column. The score "
                "gives each training row a weight, which is in alpha."
            )
        return self._by_pair(
            [
                np.append(each.intercept - self._centre @ each.weights, each.weights)
                for each in self._machines
            ]
        )

    def decision_function(self, X: Data) -> Floats:
        """The score of each of m new rows, positive for the second class: shape (m,).

        With K > 2 classes the shape is (m, K). As in scikit-learn, a class then has
        its number of votes, plus s/(3|s| + 3), where s is its total score in its pairs.
        """
        votes, totals = self._contest(self._encoding.matrix(X))
        if len(self.classes) == 2:
            return totals[:, 1]
        return np.asarray(votes + totals / (3 * abs(totals) + 3))

    def predict(
        self, X: Data, *, threshold: float | None = None, positive: Level | None = None
    ) -> Array:
        """The class that wins most pairs, for each of m new rows, with shape (m,).

        A score of 0, or a tied vote, goes to the first of the classes concerned.
        A `threshold` is refused, since it would be a probability.
        """
        if threshold is not None:
            raise ValueError(NO_PROBABILITIES)
        return super().predict(X, positive=positive)

    def predict_proba(self, X: Data) -> Floats:
        """Raises a ValueError that says why there are none, and what to use instead."""
        return super().predict_proba(X)

    def _probabilities(self, X: Floats) -> Floats:
        raise ValueError(NO_PROBABILITIES)

    def _choose(self, X: Floats) -> Indices:
        return np.asarray(self._contest(X)[0].argmax(axis=1))

    def _contest(self, X: Floats) -> tuple[Floats, Floats]:
        """Each class's votes and total score, both of shape (m, K)."""
        X = X - self._centre
        votes, totals = np.zeros((2, len(X), len(self.classes)))
        for pair, machine in zip(_pairs(self.classes), self._machines, strict=True):
            f = without_overflow(partial(machine.scores, kernel=self._kernel), X)
            votes[:, pair] += np.column_stack([f <= 0, f > 0])
            totals[:, pair] += np.column_stack([-f, f])
        return votes, totals

    def _by_pair(self, values: list[Floats]) -> Floats:
        return np.array(values[0] if len(values) == 1 else values)

    def _summary(self) -> Summary:
        support = np.bincount(self._codes[self.support], minlength=len(self.classes))
        return Summary(
            f"Support vector machine with cost = {self.cost:g} and {self._kernel}",
            [
                ("", self._labels()),
                ("rows", np.bincount(self._codes)),
                ("support vectors", support),
            ],
        )
