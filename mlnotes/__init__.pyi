# The public names, and where each lives. __init__.py reads this, as do editors.

from mlnotes.classification.discriminant import DiscriminantFit, lda, qda
from mlnotes.classification.independent_features import NaiveBayesFit, naive_bayes
from mlnotes.classification.likelihood_ratio import LRTest, lr_test
from mlnotes.classification.logistic_regression import LogisticFit, logistic
from mlnotes.classification.neighbours import (
    KNNClassifier,
    KNNRegressor,
    knn_classifier,
    knn_regressor,
)
from mlnotes.classification.softmax_regression import SoftmaxFit, softmax
from mlnotes.classification.support_vectors import SVMFit, svm
from mlnotes.data.interactions import interaction
from mlnotes.data.loading import load
from mlnotes.data.reading.files import read_csv
from mlnotes.data.summaries import Grid
from mlnotes.data.table import Table
from mlnotes.evaluation.bias_variance import BiasVariance, bias_variance
from mlnotes.evaluation.bootstrap import Bootstrap, bootstrap
from mlnotes.evaluation.calibration_curve import Calibration, calibration
from mlnotes.evaluation.confusion_matrix import Confusion, confusion
from mlnotes.evaluation.cross_validation import cross_validate, split
from mlnotes.evaluation.intervals import (
    Estimate,
    holdout_error,
    holdout_size,
    mean_interval,
)
from mlnotes.evaluation.losses import error_rate, mae, mre, mse, rmse
from mlnotes.evaluation.precision_recall_curve import PrecisionRecall, precision_recall
from mlnotes.evaluation.roc_curve import ROC, roc
from mlnotes.evaluation.tuning import Tuning, tune
from mlnotes.regression.bases import spline_basis
from mlnotes.regression.lasso import lasso, lasso_path
from mlnotes.regression.least_squares import LinearFit, ols
from mlnotes.regression.nested import FTest, f_test
from mlnotes.regression.polynomials import PolynomialFit, polynomial
from mlnotes.regression.ridge import PenalisedFit, PenalisedPath, ridge, ridge_path
from mlnotes.regression.splines import SplineFit, smoothing_spline
from mlnotes.regression.stepwise import StepwiseFit, stepwise
from mlnotes.regression.subsets import best_subset
from mlnotes.regression.thin_plates import thin_plate_spline
from mlnotes.trees.forest import (
    ForestClassifier,
    ForestRegressor,
    Importances,
    forest_classifier,
    forest_regressor,
)
from mlnotes.trees.gradient_boosting import (
    BoostingClassifier,
    BoostingRegressor,
    boosting,
)
from mlnotes.trees.tree import (
    PruningPath,
    TreeClassifier,
    TreeRegressor,
    tree_classifier,
    tree_regressor,
)
from mlnotes.unsupervised.agglomerative import Hierarchy, hierarchical
from mlnotes.unsupervised.centroids import KMeansFit, k_means
from mlnotes.unsupervised.principal_components import PCAFit, pca

__all__ = [
    "ROC",
    "BiasVariance",
    "BoostingClassifier",
    "BoostingRegressor",
    "Bootstrap",
    "Calibration",
    "Confusion",
    "DiscriminantFit",
    "Estimate",
    "FTest",
    "ForestClassifier",
    "ForestRegressor",
    "Grid",
    "Hierarchy",
    "Importances",
    "KMeansFit",
    "KNNClassifier",
    "KNNRegressor",
    "LRTest",
    "LinearFit",
    "LogisticFit",
    "NaiveBayesFit",
    "PCAFit",
    "PenalisedFit",
    "PenalisedPath",
    "PolynomialFit",
    "PrecisionRecall",
    "PruningPath",
    "SVMFit",
    "SoftmaxFit",
    "SplineFit",
    "StepwiseFit",
    "Table",
    "TreeClassifier",
    "TreeRegressor",
    "Tuning",
    "best_subset",
    "bias_variance",
    "boosting",
    "bootstrap",
    "calibration",
    "confusion",
    "cross_validate",
    "error_rate",
    "f_test",
    "forest_classifier",
    "forest_regressor",
    "hierarchical",
    "holdout_error",
    "holdout_size",
    "interaction",
    "k_means",
    "knn_classifier",
    "knn_regressor",
    "lasso",
    "lasso_path",
    "lda",
    "load",
    "logistic",
    "lr_test",
    "mae",
    "mean_interval",
    "mre",
    "mse",
    "naive_bayes",
    "ols",
    "pca",
    "polynomial",
    "precision_recall",
    "qda",
    "read_csv",
    "ridge",
    "ridge_path",
    "rmse",
    "roc",
    "smoothing_spline",
    "softmax",
    "spline_basis",
    "split",
    "stepwise",
    "svm",
    "thin_plate_spline",
    "tree_classifier",
    "tree_regressor",
    "tune",
]
