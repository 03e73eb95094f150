import subprocess
import sys

import pytest

from bookbuild.checking import cache
from bookbuild.checking.judging import failures_of
from bookbuild.notebooks import execution
from bookbuild.notebooks.labs import read_lab
from tests.bookbuild.notebooks.small_lab import LAB, saved, spoilt
from tests.bookbuild.pages import line_of
from tests.books import ROOT

pytestmark = pytest.mark.notebook


def check_lab(path):
    lab = read_lab(path)
    return failures_of(lab, execution.run_lab(lab))


def test_each_fault_is_found_on_its_line(tmp_path):
    text = spoilt(("2.33", "2.34"), ("3 > sizes", "3 < sizes"), ("show()", "gca()"))
    text += (
        "\n# %%\nplt.plot([0]);\n\n# %%\nimport numpy\nnumpy.log(0)\n\n# %%\nlater\n"
    )
    expected = {
        "2.34": "written 2.34, but `sum(sizes) / 3` is 2.333",
        "assert": "the claim `sum(sizes) / 3 < sizes.pop(1)` is false",
        "# %%\nplt.plot(sizes)": "a cell with a caption draws one figure",
        "# %%\nplt.plot([0])": "this cell draws",
        "# %%\nimport numpy": "this cell raised RuntimeWarning: divide by zero",
    }
    failures = check_lab(saved(text, tmp_path))
    assert [f.line for f in failures] == [line_of(text, each) for each in expected]
    for failure, message in zip(failures, expected.values(), strict=True):
        assert failure.message.startswith(message)


def test_a_lab_runs_again_only_if_its_results_could_change(tmp_path, monkeypatch):
    runs = tmp_path / "runs"
    counting = f"# %%\nopen({str(runs)!r}, 'a').write('x');\n\n# %% [markdown]\n"

    def runs_after(words, environment):
        lab = read_lab(saved(counting + words, tmp_path))
        monkeypatch.setattr(cache, "environment", lambda: environment)
        execution.outcomes_of_labs({"lab": lab}, cache.Cache(tmp_path / "docs"))
        return len(runs.read_text())

    assert runs_after("# Some words.", "old") == 1
    assert runs_after("# Other words.", "old") == 1
    assert runs_after("# Other words.", "new") == 2
    assert runs_after("# A claim.<!-- assert 1 < 2 -->", "new") == 3
    assert len(list((tmp_path / ".cache/pages/lab").iterdir())) == 1


def test_collecting_doctests_does_not_import_a_lab(tmp_path):
    labs = tmp_path / "docs/labs"
    labs.mkdir(parents=True)
    saved(LAB + "\n# %%\nraise SystemError\n", labs)
    (tmp_path / "conftest.py").write_bytes((ROOT / "conftest.py").read_bytes())
    command = [sys.executable, "-m", "pytest", "--doctest-modules", "--co", "-q"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.stdout.startswith("docs/labs/lab.py::lab\n")
    assert result.returncode == 0


@pytest.mark.parametrize(
    ("code", "seconds", "message"),
    [("while True: pass", "1", "time limit"), ("os._exit(1)", "", "exit or crash")],
)
def test_a_lab_that_never_finishes_fails_at_its_cell(
    code, seconds, message, tmp_path, monkeypatch
):
    monkeypatch.setenv("MLNOTES_TIME_LIMIT", seconds)
    lab = f"# %%\nimport os\n\n# %%\n{code}\n\n# %%\n1\n"
    [failure] = check_lab(saved(lab, tmp_path))
    assert failure.line == 4
    assert message in failure.message
