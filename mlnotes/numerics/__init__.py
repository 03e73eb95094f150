"""The safeguards: what keeps the formulas accurate in floating point."""

from mlnotes.lazy import modules_of
from mlnotes.numerics.distributions import (
    f_quantile,
    f_tail,
    normal_quantile,
    normal_tail,
    t_quantile,
    t_tail,
)
from mlnotes.numerics.rank import dependent_column, require_full_rank

__all__ = [
    "dependent_column",
    "f_quantile",
    "f_tail",
    "normal_quantile",
    "normal_tail",
    "require_full_rank",
    "t_quantile",
    "t_tail",
]


def __getattr__(name: str) -> object:
    """A module, or one of two released names that live with least squares."""
    if name not in ("least_squares", "solve_by_qr"):
        return modules_of(__name__)(name)
    from mlnotes.regression import least_squares

    return getattr(least_squares, name)
