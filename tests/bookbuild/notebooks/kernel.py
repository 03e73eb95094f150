"""Runs a downloaded notebook as Run All would."""

from contextlib import contextmanager

import nbformat
from nbclient import NotebookClient

COLLECT_SELDOM = "import gc; gc.set_threshold(100_000)"  # as when pages run
# A reset would otherwise search every library for garbage.
RESET = "import gc; gc.freeze()\n%reset -f"


def read(text):
    notebook = nbformat.reads(text, as_version=4)
    nbformat.validate(notebook)
    return notebook


def without_installing(notebook):
    """These kernels have the package already, and pip would replace it."""
    notebook.cells = [c for c in notebook.cells if not c.source.startswith("%pip")]
    return notebook


def run_all(notebook, folder):
    """The code cells, after running them in `folder`. An error is raised."""
    without_installing(notebook)
    NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


@contextmanager
def shared(folder):
    """Gives a `run_all` whose notebooks take turns in one kernel, wiped for each.

    Importing the libraries anew would take almost as long as running a chapter.
    """
    client = NotebookClient(
        nbformat.v4.new_notebook(), resources={"metadata": {"path": folder}}
    )

    def run_all(notebook):
        without_installing(notebook)
        notebook.cells.insert(0, nbformat.v4.new_code_cell(RESET))
        client.nb = notebook
        for index, cell in enumerate(notebook.cells):
            client.execute_cell(cell, index)
        return [cell for cell in notebook.cells if cell.cell_type == "code"]

    with client.setup_kernel():
        client.kc.execute(COLLECT_SELDOM, silent=True)
        yield run_all


def markdown_of(notebook):
    return "\n\n".join(c.source for c in notebook.cells if c.cell_type == "markdown")


def text_of(cell):
    pieces = (
        output.get("text") or output.data.get("text/plain", "").rstrip() + "\n"
        for output in cell.outputs
    )
    return "".join(pieces).strip()


def pictures_in(cells):
    outputs = (output for cell in cells for output in cell.outputs)
    return sum("image/png" in output.get("data", {}) for output in outputs)
