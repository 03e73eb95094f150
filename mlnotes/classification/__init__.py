"""Classifiers, and nearest neighbours for regression too."""

from mlnotes.lazy import modules_of

__getattr__ = modules_of(__name__)
