"""Imports a module when it is first named, as in `ml.regression.ridge`."""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec


def modules_of(package: str) -> Callable[[str], object]:
    """A `__getattr__` for this package."""

    def module(name: str) -> object:
        if not (name.isidentifier() and find_spec(f"{package}.{name}")):
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return import_module(f"{package}.{name}")

    return module
