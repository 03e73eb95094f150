"""How trees are held once they are grown: in arrays, with an entry for each node."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mlnotes.data.arrays import Floats, Indices

LEAF = -1  # stands in place of a column, at a node that is not split


@dataclass(frozen=True, eq=False)
class Splits:
    """The questions asked by one or more trees, whose nodes are listed by depth."""

    roots: int
    column: Indices
    threshold: Floats

    @cached_property
    def left(self) -> Indices:
        """The left child of each node that is split. The right child comes next."""
        return np.asarray(self.roots + 2 * ((self.column != LEAF).cumsum() - 1))

    def descend(self, X: Floats, rows: Indices, roots: Indices) -> Indices:
        """The leaf that each of these rows reaches from the root that is given it."""
        node = roots.astype(np.intp)
        (moving,) = (self.column[node] != LEAF).nonzero()
        while len(moving):
            at = node[moving]
            goes_right = X[rows[moving], self.column[at]] > self.threshold[at]
            node[moving] = at = self.left[at] + goes_right
            moving = moving[self.column[at] != LEAF]
        return node

    def leaves(self, X: Floats) -> Indices:
        """The leaf that each row reaches in the first tree."""
        return self.descend(X, np.arange(len(X)), np.zeros(len(X), np.intp))


class Depth(NamedTuple):
    """The nodes at one depth. See `Splits` and `Grown`."""

    column: Indices
    threshold: Floats
    size: Indices
    mean: Floats
    rss: Floats
    fall: Floats
    gap: Floats


@dataclass(frozen=True, eq=False)
class Grown:
    """Splits, and what the training rows were like at each node."""

    splits: Splits
    size: Indices
    mean: Floats  # a column for each response
    rss: Floats
    fall: Floats  # in RSS, from the node's own split
    gap: Floats  # from its threshold to the values on either side

    @classmethod
    def of(cls, levels: Iterable[Depth]) -> "Grown":
        """The trees that have these levels, the last of which holds only leaves."""
        roots, *_ = levels = list(levels)
        column, threshold, *facts = map(np.concatenate, zip(*levels, strict=True))
        return cls(Splits(len(roots.size), column, threshold), *facts)


def split_nodes(tree: Grown) -> list[int]:
    """The nodes that are not leaves, parents before their children."""
    return list(np.flatnonzero(tree.splits.column != LEAF).tolist())
