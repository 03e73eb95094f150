"""How good a model is: losses, their error bars, and resampling."""

from mlnotes.lazy import modules_of

__getattr__ = modules_of(__name__)
