"""Errors and scores, from sklearn.metrics."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn import metrics

from harness.oracles.remedies import Array, middle, pair, unit_scale
from harness.oracles.scikit_learn.settings import unchecked


def sse(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    return mse(y_true, y_pred) * np.size(y_true)


def mse(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    return _score(metrics.mean_squared_error, *pair(y_true, y_pred))


def rmse(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    return _score(metrics.root_mean_squared_error, *pair(y_true, y_pred))


def mae(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    return _score(metrics.mean_absolute_error, *pair(y_true, y_pred))


def r2(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    y_true, y_pred = pair(y_true, y_pred)
    if len(y_true) == 1:
        return float("nan")  # as the library does, but without its warning
    # The library recognises a constant target only if its mean is exact, as that of zeros is.
    origin = middle(y_true)
    return _score(metrics.r2_score, y_true - origin, y_pred - origin)


def mape(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    y_true, y_pred = pair(y_true, y_pred)
    # The library divides by at least eps, however small the target.
    scales = unit_scale(y_true)
    return _score(metrics.mean_absolute_percentage_error, y_true * scales, y_pred * scales)


def _score(metric: Callable[[Array, Array], float], y_true: Array, y_pred: Array) -> float:
    with unchecked():
        return float(metric(y_true, y_pred))


ROLES: dict[str, Callable[..., Any]] = {
    "sse": sse,
    "mse": mse,
    "rmse": rmse,
    "mae": mae,
    "r2": r2,
    "mape": mape,
}
