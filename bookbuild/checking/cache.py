"""Keeps what each page or lab gave when it was last run, for the next build."""

import hashlib
import importlib.metadata
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import bookbuild
import mlnotes
from bookbuild.checking.execution import RUNNABLE
from bookbuild.checking.limits import Stopped
from bookbuild.checking.outcomes import Outcomes
from bookbuild.checking.workers import Workers, outcomes_from
from bookbuild.reading import blocks
from bookbuild.reading.blocks import Block
from bookbuild.reading.page import Page
from bookbuild.shelf import Shelf


@dataclass(frozen=True)
class Task:
    """The running of a page. `program` holds all of the page that can affect it."""

    program: str
    run: Callable[[], Any]


class Cache:
    """The cache of the book in `docs`, for the environment as it is now.

    Without `reuse`, every task is run, and its result is kept for others.
    """

    def __init__(self, docs: Path, reuse: bool = True) -> None:
        self.environment, self.reuse = environment(), reuse
        self.shelf = Shelf(docs.parent / ".cache/pages", self.environment)

    def results(self, tasks: dict[str, Task]) -> dict[str, Any]:
        """What each task gives, running only those whose results may have changed.

        One that does not finish gives its `Stopped`, and is tried again next time.
        """
        # Each task has a process or a kernel, so a thread has only to wait for it.
        with ThreadPoolExecutor(os.cpu_count()) as threads:
            results = threads.map(self._result, tasks, tasks.values())
            return dict(zip(tasks, results, strict=True))

    def _result(self, name: str, task: Task) -> Any:
        place = self.shelf.place(name, task.program)
        if not self.reuse or (result := place.get()) is None:
            try:
                place.put(result := task.run())
            except Stopped as stopped:
                return stopped
        return result


def outcomes_of(
    pages: dict[str, Page], cache: Cache, workers: Workers
) -> dict[str, Outcomes]:
    tasks = {
        name: Task(program, partial(workers.results, page))
        for name, page in pages.items()
        if (program := _program(page))
    }
    results = cache.results(tasks)
    return {
        name: outcomes_from(page, results.get(name, [])) for name, page in pages.items()
    }


def environment() -> str:
    """A digest of what a page depends on: our packages, their data, the libraries."""
    digest = hashlib.sha256(sys.version.encode())
    for package in (Path(*each.__path__) for each in (mlnotes, bookbuild)):
        for path in sorted(package.rglob("*")):
            name = path.relative_to(package)
            if path.is_file() and not {"__pycache__", "theme"} & set(name.parts):
                digest.update(f"{name}\0".encode())
                digest.update(path.read_bytes())
    # Each gives a name and a version, and is far quicker to hash than to parse.
    libraries = importlib.metadata.distributions()
    for metadata in sorted(each.read_text("METADATA") or "" for each in libraries):
        digest.update(metadata.encode())
    return digest.hexdigest()


@lru_cache(maxsize=1000)  # under `mkdocs serve`, most pages are as they were
def _program(page: Page) -> str:
    return "".join(map(_outline, page.blocks))


def _outline(block: Block) -> str:
    own = repr(block) if isinstance(block, RUNNABLE) else ""
    inside = "".join(map(_outline, blocks.children(block)))
    if isinstance(block, blocks.Exercise | blocks.Figure | blocks.Stated):
        return f"{own}{type(block).__name__}[{inside}]"  # each has a scope of its own
    return own + inside
