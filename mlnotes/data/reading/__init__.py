"""Reading a CSV file: its text, then its layout, then the values of each column."""

from mlnotes.lazy import modules_of

__getattr__ = modules_of(__name__)
