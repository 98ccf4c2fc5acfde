"""Means, spreads and correlation, from statsmodels' descriptive statistics."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from statsmodels.stats.weightstats import DescrStatsW
from statsmodels.tools.transform_model import StandardizeTransform

from harness.oracles.remedies import Array, integer, matrix, middle, normalised, pair, vector


def correlation(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    columns = normalised(np.column_stack(pair(y_true, y_pred)))
    with np.errstate(invalid="ignore"):  # a constant gives NaN
        return float(np.clip(DescrStatsW(columns).corrcoef[0, 1], -1, 1))


def mean_forecast(y: ArrayLike, horizon: int) -> Array:
    y = vector(y)
    origin = middle(y)
    return np.full(integer("horizon", horizon, 1), origin + DescrStatsW(y - origin).mean)


class Scaler:
    def fit(self, X: ArrayLike) -> Self:
        X = matrix(X)
        self._origin = middle(X)
        deviations = X - self._origin
        # statsmodels 0.14 ignores `ddof`. With the mean as one more row, its ddof 1 divides by n.
        padded = np.vstack([deviations, deviations.mean(axis=0)])
        # "n" says that no column is the intercept. Else it raises on two constant columns.
        self._scaler = StandardizeTransform(padded, ddof=1, const_idx="n")
        self._scaler.scale[self._scaler.scale == 0] = 1
        return self

    def transform(self, X: ArrayLike) -> Array:
        return np.asarray(self._scaler.transform(matrix(X, len(self._origin)) - self._origin))

    def inverse_transform(self, X: ArrayLike) -> Array:
        deviations: Array = matrix(X, len(self._origin)) * self._scaler.scale + self._scaler.mean
        return deviations + self._origin


ROLES: dict[str, Callable[..., Any]] = {
    "correlation": correlation,
    "mean_forecast": mean_forecast,
    "scaler": Scaler,
}
