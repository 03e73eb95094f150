"""Data in and results out: tables, data sets, input conversion and printing."""

from mlnotes.lazy import modules_of

__getattr__ = modules_of(__name__)
