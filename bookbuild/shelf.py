"""Keeps one value for each page on disk, for as long as what made it is unchanged."""

import hashlib
import os
import pickle
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Shelf:
    """`common` holds whatever all the values depend on."""

    folder: Path
    common: str

    def place(self, name: str, *sources: str) -> "Place":
        """Where the value made from these sources is kept, or would be."""
        return Place(self.folder / name / _digest(self.common, *sources))


@dataclass(frozen=True)
class Place:
    path: Path

    def get(self) -> Any:
        """The value, which must not be changed, or None."""
        try:
            return _read(self.path, self.path.stat().st_mtime_ns)
        except FileNotFoundError:
            return None

    def put(self, value: Any) -> None:
        folder = self.path.parent
        folder.mkdir(parents=True, exist_ok=True)
        for older in set(folder.iterdir()) - {self.path}:
            older.unlink(missing_ok=True)
        # Two processes may be working on the same page.
        unfinished = folder.with_name(f"{self.path.name}.{os.getpid()}")
        unfinished.write_bytes(pickle.dumps(value))
        unfinished.replace(self.path)


# Under `mkdocs serve`, both of these are asked the same things after every edit.
@lru_cache(maxsize=500)
def _digest(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()


@lru_cache(maxsize=500)
def _read(path: Path, written_at: int) -> Any:
    return pickle.loads(path.read_bytes())
