"""Statistical learning in readable NumPy."""

import ast as _ast
from importlib import import_module as _import_module
from pathlib import Path as _Path

from mlnotes import moved as moved

# Each method is imported when it is first used, since a browser must compile it.
_HOMES = {
    alias.name: statement.module
    for statement in _ast.parse(_Path(f"{__file__}i").read_bytes()).body
    if isinstance(statement, _ast.ImportFrom) and statement.module
    for alias in statement.names
}
_FOLDERS = {"numerics", *(home.split(".")[1] for home in _HOMES.values())}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name in _FOLDERS:
        return _import_module(f"mlnotes.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module 'mlnotes' has no attribute {name!r}")
    globals()[name] = getattr(_import_module(_HOMES[name]), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES, *_FOLDERS})
