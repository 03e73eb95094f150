"""Decision trees, and the forests and boosted sums that are made of them."""

from mlnotes.lazy import modules_of

__getattr__ = modules_of(__name__)
