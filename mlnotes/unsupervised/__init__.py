"""Methods that look for structure in X alone, with no response."""

from mlnotes.lazy import modules_of

__getattr__ = modules_of(__name__)
