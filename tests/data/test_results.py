import copy
import pickle

import numpy as np
import pytest

import mlnotes as ml
from mlnotes.data.results import Summary

HOSTILE = "<img src=x>" + " and a very long name" * 5
X = {HOSTILE: [1, 2, 3, 4, 5, 7]}
Y = ["<b>", "<b>", "<i>", "<b>", "<i>", "<i>"]
RESULTS = [
    ml.logistic(X, Y),
    ml.lda(X, Y),
    ml.qda(X, Y),
    ml.knn_classifier(X, Y, 3),
    ml.knn_regressor(X, X[HOSTILE], 3),
    ml.confusion(Y, Y),
    ml.roc(Y, X[HOSTILE]),
    ml.mean_interval(X[HOSTILE]),
    ml.bootstrap(np.sort, X[HOSTILE], repeats=5),
    ml.bias_variance(ml.ols, np.sin, X[HOSTILE], 1, repeats=5),
]


def name(result):
    return type(result).__name__


@pytest.mark.parametrize("result", [*RESULTS, ml.Table(X), ml.load("wage")], ids=name)
def test_results_print_narrowly_and_as_escaped_html(result):
    assert all(
        0 < len(line.strip()) <= len(line) <= 76 for line in repr(result).split("\n")
    )
    html = result._repr_html_()
    assert html.startswith("<div>")
    assert not any(tag in html for tag in ("<img", "<b>", "<i>"))
    assert repr(pickle.loads(pickle.dumps(result))) == repr(result)


@pytest.mark.parametrize("result", RESULTS, ids=name)
def test_results_are_immutable(result):
    for field, value in vars(result).items():
        with pytest.raises(AttributeError):
            setattr(result, field, None)
        assert not (isinstance(value, np.ndarray) and value.flags.writeable)


def test_a_copy_of_a_table_cannot_be_written_either():
    [column] = dict(copy.deepcopy(ml.Table(X))).values()
    assert not column.flags.writeable


def test_a_wide_table_is_folded_without_losing_a_column():
    hitters = ml.load("hitters")
    assert set(hitters.columns) <= set(repr(hitters).split())


def test_small_and_undefined_numbers_are_not_shown_as_zero():
    summary = Summary("", [("", "abc"), ("p", [0.5, 1e-80, np.nan])])
    assert summary.text().split() == ["p", "a", "0.5", "b", "1e-80", "c", "undefined"]
