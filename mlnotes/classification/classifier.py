"""What every fitted classifier can do."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from mlnotes.data.arrays import Array, Data, Floats, Indices
from mlnotes.data.encoding import Encoding, Level, show_label
from mlnotes.data.inputs import position_of
from mlnotes.data.options import check_number
from mlnotes.data.results import Result


@dataclass(frozen=True, eq=False, repr=False)
class Classifier(Result):
    """A fitted classifier."""

    _encoding: Encoding
    classes: Array
    """The K labels in y, sorted, except that one given as `positive` comes last."""

    def predict_proba(self, X: Data) -> Floats:
        """Probabilities of shape (m, K) for m new rows, in the order of `classes`."""
        return without_overflow(self._probabilities, self._encoding.matrix(X))

    def predict(
        self, X: Data, *, threshold: float | None = None, positive: Level | None = None
    ) -> Array:
        """The most probable class for each of m new rows, with shape (m,).

        With two classes and a `threshold`, a row gets the `positive` class, by default
        the second, when the probability of that class exceeds the threshold.
        """
        k = 1 if positive is None else position_of(positive, self.classes)
        if threshold is None:
            return self.classes[self._choose(self._encoding.matrix(X))]
        if not np.array_equal(threshold, -np.inf):  # the last threshold of an ROC curve
            threshold = check_number("threshold", threshold, 0, 1)
        if len(self.classes) != 2:
            raise ValueError(
                f"A threshold needs two classes, not {len(self.classes)}. "
                "Apply your own rule to predict_proba(X)."
            )
        is_positive = self.predict_proba(X)[:, k] > threshold
        return self.classes[np.where(is_positive, k, 1 - k)]

    @abstractmethod
    def _probabilities(self, X: Floats) -> Floats:
        """`predict_proba`, for a matrix that is already encoded."""

    def _choose(self, X: Floats) -> Indices:
        """The position of each row's class. An exact tie goes to the first."""
        return np.asarray(without_overflow(self._probabilities, X).argmax(axis=1))

    def _labels(self) -> list[str]:
        return [show_label(label) for label in self.classes.tolist()]


def without_overflow(score: Callable[[Floats], Floats], X: Floats) -> Floats:
    """The scores of new rows. A NaN among them would pass for the first class."""
    with np.errstate(over="ignore", invalid="ignore"):
        scores = score(X)
    if len(lost := np.isnan(scores).nonzero()[0]):
        raise ValueError(
            f"Row {lost[0]} is so far from the training data that its scores overflow. "
            "Check its values and their units."
        )
    return scores
