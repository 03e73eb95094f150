"""Logistic regression, nearest neighbours and import time, beside other libraries."""

import subprocess
import sys
from functools import partial

import numpy as np
import statsmodels.api as sm
from sklearn.neighbors import KNeighborsClassifier

import mlnotes as ml
from tests.benchmarks.measure import peak_megabytes, report, seconds


def problem(n, p):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, p))
    return X, (X @ rng.normal(0, 0.3, p) + rng.logistic(size=n) > 0).astype(int)


def logistic_against_statsmodels():
    X, y = problem(100_000, 20)
    with_ones = sm.add_constant(X)

    def ours():
        return ml.logistic(X, y).se

    def theirs():
        return sm.Logit(y, with_ones).fit(disp=False).bse

    np.testing.assert_allclose(ours(), theirs(), rtol=1e-6)
    our_time, their_time = seconds(ours, theirs, repeats=9)
    print("Logistic regression with standard errors, n = 100,000, p = 20")
    report("  mlnotes", our_time, "s")
    report("  statsmodels", their_time, "s")
    return report("  times as fast", their_time / our_time, "×", at_least=3)


def knn_against_scikit_learn(p, algorithm, at_least=None):
    X, y = problem(11_000, p)
    X, y, queries = X[:10_000], y[:10_000], X[10_000:]

    def ours():
        return ml.knn_classifier(X, y, 5).predict(queries)

    def theirs():
        return KNeighborsClassifier(5, algorithm=algorithm).fit(X, y).predict(queries)

    np.testing.assert_array_equal(ours(), theirs())
    our_time, their_time = seconds(ours, theirs, repeats=9)
    print(f"5 nearest neighbours, n = 10,000, p = {p}, 1,000 queries")
    report("  mlnotes", our_time, "s")
    report(f"  scikit-learn, {algorithm}", their_time, "s")
    return report("  times as fast", their_time / our_time, "×", at_least=at_least)


def import_against_numpy():
    def importing(module, name):
        # -E overrides any setting against bytecode, which an installed package has.
        command = [sys.executable, "-E", "-c", f"from {module} import {name}"]
        return partial(subprocess.run, command, check=True)

    # A method is imported on its first use, so the bare import would prove nothing.
    both = importing("mlnotes", "load, ols"), importing("numpy", "array")
    ours, numpy = seconds(*both, repeats=15)
    print("Starting Python and importing")
    report("  mlnotes", ours, "s")
    report("  numpy", numpy, "s")
    return report("  times as long", ours / numpy, "×", at_most=1.5)


def growth(label, work, n, time_needed=10):
    """Memory should grow tenfold, and time as the method needs, with room for noise."""
    small, large = (partial(work, *problem(rows, 10)) for rows in (n, 10 * n))
    small_time, large_time = seconds(small, large, repeats=3)
    memory = peak_megabytes(large) / peak_megabytes(small)
    print(f"{label}, from {n:,} rows to {10 * n:,}")
    return all(
        [
            report("  time", large_time / small_time, "×", at_most=2 * time_needed),
            report("  memory", memory, "×", at_most=11),
        ]
    )


def knn_on_every_row(X, y):
    return ml.knn_classifier(X, y, 5).predict(X)


def main():
    met = [
        logistic_against_statsmodels(),
        knn_against_scikit_learn(20, "brute", at_least=0.5),
        knn_against_scikit_learn(2, "brute"),
        knn_against_scikit_learn(2, "kd_tree"),
        import_against_numpy(),
        growth("Logistic regression", ml.logistic, 50_000),
        growth("LDA", ml.lda, 50_000),
        growth("QDA", ml.qda, 50_000),
        # Ten times the queries, each compared with ten times the rows.
        growth("KNN, predicting every row", knn_on_every_row, 1000, time_needed=100),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
