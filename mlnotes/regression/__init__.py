"""Regression: least squares, polynomials, splines, selection and shrinkage."""

from mlnotes.lazy import modules_of

__getattr__ = modules_of(__name__)
