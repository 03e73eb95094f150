"""The public names, which are imported on their first use."""

import ast
import subprocess
import sys

import pytest

import mlnotes as ml
from tests.books import ROOT


def modules_after(code):
    script = f"import sys, numpy; old = set(sys.modules); {code};"
    script += "print(*set(sys.modules) - old)"
    return set(
        subprocess.check_output([sys.executable, "-c", script], text=True).split()
    )


def test_the_package_loads_no_library_but_numpy():
    packages = {name.split(".")[0] for name in modules_after("from mlnotes import *")}
    assert packages - sys.stdlib_module_names - {"numpy"} == {"mlnotes"}


def test_one_method_does_not_bring_the_others():
    loaded = modules_after("from mlnotes import ols")
    assert "mlnotes.regression.least_squares" in loaded
    assert "mlnotes.trees" not in loaded


def test_a_module_is_reached_by_its_path_with_no_import_of_its_own():
    """Released pages write `ml.numerics.normal_tail`."""
    paths = [name for name in modules_after("from mlnotes import *") if "." in name]
    ours = sorted(path for path in paths if path.startswith("mlnotes."))
    assert "mlnotes.numerics.distributions" in ours
    for order in (ours, ours[::-1]):
        assert set(ours) <= modules_after(f"import mlnotes; {', '.join(order)}")


def test_an_editor_offers_the_names_that_exist():
    *_, listing = ast.parse((ROOT / "mlnotes/__init__.pyi").read_bytes()).body
    assert set(ast.literal_eval(listing.value)) == set(ml.__all__) <= set(dir(ml))


def test_a_misspelt_name_is_an_ordinary_error():
    with pytest.raises(AttributeError, match="'mlnotes' has no attribute 'OLS'"):
        _ = ml.OLS
    assert not hasattr(ml.regression, "ridges")
