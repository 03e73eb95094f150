"""Softmax regression: a linear score for each of K classes.

    pₖ = exp(xᵀβₖ) / Σⱼ exp(xᵀβⱼ)

With the βₖ as the columns of B, the log-likelihood has the gradient Xᵀ(Y − P), and
Newton's method climbs to where that is zero. Here X includes a column of ones, Y has
a 1 in the column of each row's class, and P holds the probabilities.

Only differences between scores matter, so the first class keeps the score 0.
"""

from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np

from mlnotes.classification.classifier import without_overflow
from mlnotes.classification.likelihood_ratio import LikelihoodFit, Training
from mlnotes.data.arrays import Array, Data, Floats, Indices
from mlnotes.data.inputs import classification_inputs
from mlnotes.data.options import check_number
from mlnotes.data.results import Summary, format_number
from mlnotes.evaluation.progress import with_progress
from mlnotes.numerics.design import design, lengths, row_blocks, undo_shift
from mlnotes.numerics.multinomial import (
    Coordinates,
    Separation,
    conjugate_gradients,
    independent_columns,
    standardised_columns,
)

MAX_COEFFICIENTS = 3000
MUCH_WORK = 10_000_000  # multiplications, to form the Hessian
MAX_STEPS = 100
SETTLED = 1e-6
TIED = 1e-9


def probabilities(scores: Floats) -> Floats:
    """The softmax function of each row of scores."""
    # With the largest score of each row at 0, no exponential can overflow.
    weights = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def deviance(scores: Floats, Y: Floats) -> float:
    """−2 times the log-likelihood, without the logarithm of a tiny probability."""
    scores = scores - scores.max(axis=1, keepdims=True)
    return 2 * float(np.log(np.exp(scores).sum(axis=1)).sum() - (Y * scores).sum())


def information(X: Floats, P: Floats) -> Floats:
    """The Hessian of the log-likelihood, negated, for the classes that P holds.

    Its block for classes j and k is XᵀWX, with weights pₖ(1 − pₖ) or else −pⱼpₖ.
    """
    width, K = X.shape[1], P.shape[1]
    blocks = np.zeros((K, width, K, width))
    for rows in row_blocks(len(X), width, at_least=1024):
        part, chances = np.asfortranarray(X[rows]), P[rows]
        for j, k in combinations_with_replacement(range(K), 2):
            weights = chances[:, j] * ((j == k) - chances[:, k])
            blocks[j, :, k] += (part.T * weights) @ part
            blocks[k, :, j] = blocks[j, :, k]
    return blocks.reshape(K * width, K * width)


def newton_step(X: Floats, Y: Floats, B: Floats, lams: Floats, rough: bool) -> Floats:
    """The change in B that reaches the top of the quadratic approximation.

    `lams` holds the penalty on each column of X. A rough step is quicker to find.
    """
    P, K = probabilities(_scores(X, B)), B.shape[1]
    gradient = X.T @ (Y - P) - lams[:, None] * _centred(B)
    if rough:
        step = conjugate_gradients(X, P, lams, gradient)
        if step is not None:
            return np.asarray(step - step[:, :1])
    penalty = np.kron(np.eye(K - 1) - 1 / K, np.diag(lams))
    step = np.linalg.solve(information(X, P[:, 1:]) + penalty, gradient.T[1:].ravel())
    return np.column_stack([np.zeros(len(B)), step.reshape(K - 1, -1).T])


def climb(X: Floats, Y: Floats, lams: Floats, separation: Separation | None) -> Floats:
    """The B of least penalised deviance, by Newton's steps from the classes' shares."""

    def objective(B: Floats) -> float:
        return deviance(_scores(X, B), Y) + float(np.sum(lams @ _centred(B) ** 2))

    B = np.zeros((X.shape[1], Y.shape[1]))
    B[0] = np.log(Y.sum(axis=0) / Y[:, 0].sum()) / X[0, 0]
    scores, settled = _scores(X, B), False
    rough = len(X) * B.size**2 > MUCH_WORK
    for count in with_progress(range(1, MAX_STEPS + 1), "Newton's steps"):
        try:
            step = newton_step(X, Y, B, lams, rough)
        except np.linalg.LinAlgError:  # the weights may vanish
            break
        change = abs(_scores(X, step))
        settled = bool(np.all(change <= SETTLED * (1 + abs(scores))))
        # A step that moves no score by more than 1/2 cannot overshoot.
        while change.max() > 0.5 and objective(B + step) > objective(B):
            step, change = step / 2, change / 2
        B, scores = B + step, _scores(X, B + step)
        if separation and rough and (change.max() < 1e-3 or count == 9):
            rough = settled = False  # a rough step can miss a direction that is flat
        if settled:
            break
        if separation and count % 10 == 0:
            separation.refuse(scores)
    if separation:  # a long climb may seem to settle because the scores are huge
        separation.refuse(scores)
    if not settled:
        raise ValueError(
            f"Newton's method did not converge in {count} steps. Look for extreme "
            "values in X, or make lam larger if the classes are nearly separated."
        )
    return B


def _scores(X: Floats, B: Floats) -> Floats:
    """XB, by columns in memory, which makes sums over the classes far quicker."""
    return (B.T @ X.T).T


def _centred(B: Floats) -> Floats:
    """Of all the B that give the same probabilities, the one with the least penalty."""
    return np.asarray(B - B.mean(axis=1, keepdims=True))


def softmax(X: Data, y: Data, lam: float = 0) -> "SoftmaxFit":
    """Softmax, or multinomial logistic, regression for two or more classes.

    X has shape (n,) or (n, p), and y has shape (n,). The fit minimises
    deviance + λ Σₖ Σⱼ (sⱼβⱼₖ)², where sⱼ is the SD of column j (divisor n). That is
    the penalty of `ridge`, with the deviance in place of RSS: units do not matter,
    intercepts are free, and a constant column gets 0. It treats all K classes
    alike, and only afterwards are the first class's coefficients taken from every
    class's. On standardised columns, scikit-learn's C is 1/λ, or 2/λ for two classes.

    With λ = 0, dependent columns and separated classes are refused, and two classes
    give the fit of `logistic`. There may be at most 3,000 coefficients, counted as
    (K − 1)(p + 1), with n in place of p if that is smaller.

    Rain multiplies the odds of the car against the bus by 2, and of walking by 1/4:

    >>> import mlnotes as ml
    >>> dry = ["bus"] + ["car"] * 2 + ["walk"] * 4
    >>> wet = ["bus"] + ["car"] * 4 + ["walk"]
    >>> ml.softmax({"rain": [0] * 7 + [1] * 6}, dry + wet)
    Softmax regression on 13 rows: log-odds against bus
                    car    walk
    (Intercept)  0.6931   1.386
    rain         0.6931  -1.386
    Deviance 23.79 (null 26.32), AIC 31.79
    """
    lam = check_number("lam", lam, low=0)
    encoding, X, classes, codes = classification_inputs(X, y)
    (n, p), K = X.shape, len(classes)
    if (size := (K - 1) * (min(n, p) + 1)) > MAX_COEFFICIENTS:
        raise ValueError(
            f"softmax fits at most {MAX_COEFFICIENTS:,} coefficients, but {K} classes "
            f"and {p:,} columns need {size:,}. Use fewer columns, or merge classes."
        )
    Y = (np.arange(K)[:, None] == codes).T.astype(float)
    columns = standardised_columns(X) if lam else independent_columns(X, encoding)
    separation = None if lam else Separation(X, codes, classes, encoding)
    lams = np.append(0, np.full(columns.Z.shape[1] - 1, lam))
    B = climb(columns.Z, Y, lams, separation)
    scores, counts = _scores(columns.Z, B), Y.sum(axis=0)
    shifted_coef = columns.to_design @ B
    return SoftmaxFit(
        encoding,
        classes,
        coef=undo_shift(shifted_coef, columns.shift),
        se=np.full((p + 1, K), np.nan) if lam else _standard_errors(columns, scores),
        deviance=deviance(scores, Y),
        null_deviance=-2 * float(counts @ np.log(counts / n)),
        n=n,
        lam=lam,
        _shift=columns.shift,
        _shifted_coef=shifted_coef,
        _training=None if lam else Training.of(X, codes, scores[:, 1:]),
    )


def _standard_errors(columns: Coordinates, scores: Floats) -> Floats:
    """Roots of the diagonal of the inverse information, in the data's own units."""
    root = np.linalg.cholesky(information(columns.Z, probabilities(scores)[:, 1:]))
    to_coef = undo_shift(columns.to_design, columns.shift)
    by_class = np.split(np.linalg.inv(root), scores.shape[1] - 1, axis=1)
    others = [lengths(block @ to_coef.T) for block in by_class]
    return np.column_stack([np.zeros(len(to_coef)), *others])


@dataclass(frozen=True, eq=False, repr=False)
class SoftmaxFit(LikelihoodFit):
    """The result of `softmax`. The first of its `classes` is the baseline.

    >>> import mlnotes as ml
    >>> fit = ml.softmax([1, 2, 3, 4, 5, 6], list("aabbcc"), lam=1)
    >>> fit.predict([0, 3.5, 7]).tolist()
    ['a', 'b', 'c']
    >>> fit.coef.shape
    (2, 3)
    """

    coef: Floats
    """Shape (p + 1, K): a column of intercept and slopes for each of the `classes`.

    They give its log-odds against the baseline, whose own column is zero.
    """
    se: Floats
    """The standard error of each entry of `coef`. With a penalty they are NaN."""
    deviance: float
    """−2 times the log-likelihood, without the penalty."""
    null_deviance: float
    """The deviance of a model with only intercepts."""
    n: int
    """The number of rows."""
    lam: float
    """The penalty λ."""
    _shift: Floats
    _shifted_coef: Floats
    _training: Training | None

    @property
    def names(self) -> tuple[str, ...]:
        """The name of each row of `coef`."""
        return ("(Intercept)", *self._encoding.names)

    @property
    def aic(self) -> float:
        """The deviance plus 2 for each free coefficient. With a penalty it is NaN."""
        return np.nan if self.lam else self.deviance + 2 * self.coef[:, 1:].size

    def _probabilities(self, X: Floats) -> Floats:
        return probabilities(_scores(design(X, self._shift), self._shifted_coef))

    def _choose(self, X: Floats) -> Indices:
        """Classes that differ only by rounding are tied, and the first is chosen."""
        P = without_overflow(self._probabilities, X)
        is_best: Array = P.max(axis=1, keepdims=True) - P <= TIED
        return np.asarray(is_best.argmax(axis=1))

    def _summary(self) -> Summary:
        baseline, *others = self._labels()
        last = "lam" if self.lam else "AIC"
        return Summary(
            f"Softmax regression on {self.n} rows: log-odds against {baseline}",
            [("", self.names), *zip(others, self.coef.T[1:], strict=True)],
            [
                f"Deviance {format_number(self.deviance)} "
                f"(null {format_number(self.null_deviance)}), "
                f"{last} {format_number(self.lam or self.aic)}"
            ],
        )
