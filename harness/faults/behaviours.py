"""Mistakes that break an invariance, or a behaviour that any right model shows."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from harness import inhouse
from harness.inhouse.numerics import quiet
from harness.inhouse.validation import Array, features_and_target, matrix, vector

from .common import AnyModel, pair
from .registry import Call, carried, fault

_SCORES = ("sse", "mse", "rmse", "mae", "r2", "correlation", "smape")


@carried("formula", *_SCORES, "mase")
def clips_predictions(correct: Call, y_true: ArrayLike, y_pred: ArrayLike, *others: Any) -> Any:
    """counts each negative prediction as 0"""
    return correct(y_true, np.maximum(vector("y_pred", y_pred), 0), *others)


@carried("boundary", *_SCORES, "mape", "line", "standard_errors")
def skips_first_row(correct: Call, first: ArrayLike, second: ArrayLike) -> Any:
    """leaves out the first row"""
    return correct(np.asarray(first)[1:], np.asarray(second)[1:])


@fault("smape", "formula")
@quiet
def smape_signed_forecast(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """divides by |y_true| + y_pred, without taking the forecast's absolute value"""
    true, pred = pair(y_true, y_pred)
    return float(np.mean(2 * np.abs(true - pred) / (np.abs(true) + pred)))


@fault("correlation", "formula")
def correlation_as_distance(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """returns the correlation distance, 1 − r"""
    return 1 - inhouse.correlation(y_true, y_pred)


@fault("line", "formula")
def line_intercept_first(x: ArrayLike, y: ArrayLike) -> tuple[float, float]:
    """returns the intercept before the slope"""
    slope, intercept = inhouse.line(*pair(x, y))
    return intercept, slope


@carried("boundary", "ols", "ridge", "polynomial", "knn")
class SkipsFirstRow(AnyModel):
    """leaves out the first training row"""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y = features_and_target(X, y)
        return super().fit(X[1:], y[1:])


@carried("formula", "ols", "polynomial", "knn")
class ClipsAtZero(AnyModel):
    """predicts 0 in place of any negative value"""

    def predict(self, X: ArrayLike) -> Array:
        return np.maximum(super().predict(X), 0)


@carried("formula", "ols", "knn")
class TruncatesFeatures(AnyModel):
    """copies its training features into an array of integers"""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        return super().fit(np.trunc(matrix("X", X)), y)


def _without_last_feature(X: ArrayLike) -> Array:
    table = matrix("X", X)
    return table[:, : max(table.shape[1] - 1, 1)]


@carried("boundary", "ols", "ridge", "knn")
class SkipsLastFeature(AnyModel):
    """leaves out the last of several features"""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        return super().fit(_without_last_feature(X), y)

    def predict(self, X: ArrayLike) -> Array:
        return super().predict(_without_last_feature(X))


@fault("ridge", "option")
class RidgeIgnoresAlpha(inhouse.Ridge):
    """uses a penalty of 1 whatever alpha is"""

    def __init__(self, alpha: float = 1.0) -> None:
        super().__init__()


@fault("polynomial", "formula")
class PolynomialOnlyHighestPower(inhouse.Polynomial):
    """fits a constant and the highest power, without the powers between"""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        slope, constant = inhouse.line(vector("X", X) ** self.degree, y)
        self.coef_ = np.zeros(self.degree + 1)
        self.coef_[[0, -1]] = constant, slope
        return self

    def predict(self, X: ArrayLike) -> Array:
        return np.asarray(np.polyval(self.coef_[::-1], vector("X", X)), dtype=np.float64)


@fault("knn", "option")
class KnnAlwaysWeighsByDistance(inhouse.KNN):
    """weighs the neighbours by distance even when told not to"""

    def __init__(self, n_neighbors: int = 5, weights: str = "uniform") -> None:
        super().__init__(n_neighbors, "distance")


@carried("boundary", "leverage", "studentized_residuals", "cooks_distance")
def skips_last_feature(correct: Call, X: ArrayLike, *y: ArrayLike) -> Any:
    """leaves out the last of several features"""
    return correct(_without_last_feature(X), *y)


@carried("formula", "leverage", "studentized_residuals", "cooks_distance")
def sorts_its_result(correct: Call, *data: ArrayLike) -> Any:
    """returns its values from the largest down, instead of in the order of the rows"""
    return -np.sort(-correct(*data))


@carried("formula", "studentized_residuals", "cooks_distance", "forecast_frame", "lags")
def truncates_features(correct: Call, X: ArrayLike, *others: Any) -> Any:
    """copies its first argument into an array of integers"""
    return correct(np.trunc(np.asarray(X, dtype=float)), *others)


@fault("standard_errors", "formula")
def standard_errors_intercept_last(X: ArrayLike, y: ArrayLike) -> Array:
    """puts the intercept's standard error last"""
    return np.roll(inhouse.standard_errors(X, y), -1)


@carried("formula", "naive", "mean_forecast", "drift", "seasonal_naive", "backtest")
def clips_at_zero(correct: Call, *arguments: Any) -> Any:
    """forecasts 0 in place of any negative value"""
    return np.maximum(correct(*arguments), 0)


@fault("naive", "formula")
def naive_repeats_the_mean(y: ArrayLike, horizon: int) -> Array:
    """repeats the mean instead of the last value"""
    return inhouse.mean_forecast(y, horizon)


@fault("mean_forecast", "boundary")
def mean_forecast_skips_last_row(y: ArrayLike, horizon: int) -> Array:
    """leaves the last value out of the mean"""
    return inhouse.mean_forecast(vector("y", y)[:-1], horizon)


@fault("drift", "formula")
def drift_loses_the_slope(y: ArrayLike, horizon: int) -> Array:
    """repeats the last value, with no slope"""
    return inhouse.naive(y, horizon)


@fault("seasonal_naive", "option")
def seasonal_naive_ignores_period(y: ArrayLike, horizon: int, period: int) -> Array:
    """repeats the last value whatever the period"""
    return inhouse.naive(y, horizon)


@fault("forecast_frame", "look-ahead")
def forecast_frame_shifts_features_too(X: ArrayLike, y: ArrayLike, horizon: int) -> Any:
    """pairs each label with the features of the label's own row"""
    _, labels, rows_to_predict = inhouse.forecast_frame(X, y, horizon)
    return np.array(X, dtype=float)[horizon:], labels, rows_to_predict


@fault("scaler", "formula")
class ScalerOfFirstValue(inhouse.Scaler):
    """centres each column on its first value instead of its mean"""

    def fit(self, X: ArrayLike) -> Self:
        super().fit(X)
        self._first = super().transform(X)[0]
        return self

    def transform(self, X: ArrayLike) -> Array:
        return np.asarray(super().transform(X) - self._first)


@fault("scaler", "formula")
class ScalerOfFirstColumn(inhouse.Scaler):
    """uses the first column's mean and standard deviation for every column"""

    def fit(self, X: ArrayLike) -> Self:
        table = matrix("X", X)
        return super().fit(np.repeat(table[:, :1], table.shape[1], axis=1))


@fault("purged_kfold", "boundary")
class PurgedKfoldDropsRemainder(inhouse.PurgedKFold):
    """leaves out the last rows when the folds do not divide the rows evenly"""

    def split(self, X: Any) -> Iterator[Any]:
        return super().split(X[: len(X) - len(X) % self.n_splits])
