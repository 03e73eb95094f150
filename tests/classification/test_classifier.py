"""What holds for every classifier."""

from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import mlnotes as ml
from tests.classification.problems import overlapping

PARAMETRIC = [ml.logistic, ml.lda, ml.qda]
CLASSIFIERS = [*PARAMETRIC, partial(ml.knn_classifier, k=4)]
MODELS = [*CLASSIFIERS, partial(ml.knn_regressor, k=4)]
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=20)
seeds = st.integers(0, 10_000)


@pytest.mark.parametrize("fit", CLASSIFIERS)
@seeded
@given(seeds)
def test_probabilities_sum_to_one_and_ignore_row_order(fit, seed):
    X, y = overlapping(seed)
    X = X.round()  # so that many distances tie
    new = np.vstack([X, 1e4 * X])
    order = np.random.default_rng(seed).permutation(len(y))
    model, shuffled = fit(X, y), fit(X[order], y[order])
    probabilities = model.predict_proba(new)
    assert probabilities.min() >= 0
    assert_allclose(probabilities.sum(axis=1), 1)
    assert_allclose(shuffled.predict_proba(new), probabilities, atol=1e-6)
    assert_array_equal(shuffled.predict(X + 0.5), model.predict(X + 0.5))


@pytest.mark.parametrize("fit", PARAMETRIC)
@seeded
@given(seeds, st.integers(-200, 200))
def test_the_units_of_a_column_do_not_matter(fit, seed, power):
    X, y = overlapping(seed)
    rescaled = (X + 7) * [-(10.0**power), 1]
    assert_allclose(
        fit(rescaled, y).predict_proba(rescaled), fit(X, y).predict_proba(X), 1e-8
    )


@pytest.mark.parametrize("fit", CLASSIFIERS)
def test_timestamps_lose_no_digits(fit):
    X, y = overlapping(0)
    X = (3 * X).round()
    assert_allclose(
        fit(X + 1e9, y).predict_proba(X + 1e9), fit(X, y).predict_proba(X), 1e-10
    )


@pytest.mark.parametrize("fit", PARAMETRIC)
def test_a_raw_polynomial_of_degree_ten_has_full_rank(fit):
    rng = np.random.default_rng(0)
    x, y = rng.uniform(-9, -3, (400, 1)), rng.integers(2, size=400)
    raw, tidy = x ** np.arange(1, 11), ((x + 6) / 3) ** np.arange(1, 11)
    assert_allclose(
        fit(raw, y).predict_proba(raw), fit(tidy, y).predict_proba(tidy), atol=1e-4
    )


@pytest.mark.parametrize("fit", MODELS)
@pytest.mark.parametrize(
    ("frame", "series"), [(pd.DataFrame, pd.Series), (pl.DataFrame, pl.Series)]
)
def test_frames_are_matched_by_name(fit, frame, series):
    X, y = overlapping(0)
    X[:, 1] = X[:, 1] > 0
    columns = {"x": X[:, 0], "g": np.where(X[:, 1], "b", "a")}
    model = fit(frame(columns), series(y))
    assert_array_equal(model.predict(frame(columns)[["g", "x"]]), fit(X, y).predict(X))
    with pytest.raises(ValueError, match="no column 'g'"):
        model.predict(frame(columns)[["x"]])
    with pytest.raises(ValueError, match="level 'c'"):
        model.predict({"x": 0, "g": "c"})
    with pytest.raises(ValueError, match=r"'x' has a missing value.* row 1"):
        model.predict({"x": [0, np.nan], "g": "a"})


@pytest.mark.parametrize("fit", MODELS)
def test_a_model_and_its_arguments_are_independent(fit):
    X, y = overlapping(0)
    model = fit(X, y)
    before = model.predict(X)
    assert_array_equal(np.c_[X, y], np.c_[overlapping(0)])
    X[:], y[:] = 0, 7
    assert_array_equal(model.predict(overlapping(0)[0]), before)


@pytest.mark.parametrize("fit", CLASSIFIERS)
def test_labels_come_back_as_given_and_a_threshold_applies_to_the_second(fit):
    X, y = overlapping(0)
    model = fit(X, np.where(y, "after", "before"))
    assert model.classes.tolist() == ["after", "before"]
    assert_array_equal(
        model.predict(X, threshold=0.25) == "before",
        model.predict_proba(X)[:, 1] > 0.25,
    )
    assert fit(X, y == 1).predict(X).dtype == bool
    with pytest.raises(ValueError, match="at most 1"):
        model.predict(X, threshold=20)


def test_a_threshold_needs_two_classes():
    with pytest.raises(ValueError, match="two classes, not 3"):
        ml.knn_classifier([1, 2, 3], [1, 2, 3], 1).predict([1], threshold=0.5)


@pytest.mark.parametrize("fit", PARAMETRIC)
@pytest.mark.parametrize(
    ("X", "message"),
    [
        ({"x": [1, 2, 3, 4], "twice": [2, 4, 6, 8]}, "'twice' is a linear combination"),
        ({"x": [1, 2, 3, 4], "c": [0.1] * 4}, "'c' is constant"),
        ({"x": [1, 2, 3, 4], "c": [0.3, 0.1 + 0.2, 0.3, 0.3]}, "'c' is constant"),
        (np.random.default_rng(0).normal(size=(4, 6)), "fewer rows.*'x4'"),
    ],
)
def test_dependent_columns_are_refused_by_name_except_by_knn(fit, X, message):
    with pytest.raises(ValueError, match=message):
        fit(X, [0, 1, 0, 1])
    assert ml.knn_classifier(X, [0, 1, 0, 1], 1).predict(X).tolist() == [0, 1, 0, 1]


@pytest.mark.parametrize("fit", CLASSIFIERS)
@pytest.mark.parametrize(
    ("y", "message"),
    [
        (["a"] * 30, "only one class, 'a'"),
        (np.linspace(0, 1, 30), "continuous"),
        (range(30), "continuous"),
    ],
)
def test_y_must_hold_classes(fit, y, message):
    with pytest.raises(ValueError, match=message):
        fit(range(30), y)


@pytest.mark.parametrize("fit", MODELS)
@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        ([1, 2, 3], [0, 1], "3 rows but y has 2"),
        ([1, 2, 3], [0, 1, None], "y has a missing value.* row 2"),
        ({"a": [1, np.inf]}, [0, 1], "'a' has an infinite value in row 1"),
        ([], [], "no rows"),
        (pd.DataFrame({"a": [1, 2]}), pd.Series([0, 1], [1, 0]), "may not line up"),
    ],
)
def test_rows_must_be_complete_and_line_up(fit, X, y, message):
    with pytest.raises(ValueError, match=message):
        fit(X, y)


def test_every_threshold_of_an_roc_curve_can_be_used():
    x, y = [1, 2, 3, 4, 5, 6], [0, 0, 1, 0, 1, 1]
    fit = ml.logistic(x, y)
    curve = ml.roc(y, fit.predict_proba(x)[:, 1])
    flagged = [fit.predict(x, threshold=each).sum() for each in curve.thresholds]
    assert flagged == list(range(7))


@pytest.mark.parametrize(
    ("fit", "size"),
    [
        (ml.qda, 1e200),
        (ml.naive_bayes, 1e200),
        (partial(ml.svm, kernel="polynomial"), 1e200),
        (ml.lda, 1e308),
        (ml.softmax, 1e308),
    ],
)
def test_a_row_whose_scores_overflow_is_named_and_given_no_class(fit, size):
    X, y = overlapping(0)
    model = fit(X / 100, y)
    new = [[0, 0], [size, -size], [0, 0]]
    scores = getattr(model, "decision_function", model.predict_proba)
    for predict in (model.predict, scores):
        with pytest.raises(ValueError, match="Row 1 is so far"):
            predict(new)
