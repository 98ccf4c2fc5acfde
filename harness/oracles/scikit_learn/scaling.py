"""Z-scores, from sklearn.preprocessing."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.preprocessing import StandardScaler

from harness.oracles.remedies import Array, matrix, middle
from harness.oracles.scikit_learn.settings import unchecked


class Scaler:
    def fit(self, X: ArrayLike) -> Self:
        X = matrix(X)
        # The library calls a column constant when its spread is small beside its mean.
        self._origin = middle(X)
        with unchecked():
            self._scaler = StandardScaler().fit(X - self._origin)
        return self

    def transform(self, X: ArrayLike) -> Array:
        with unchecked():
            return np.asarray(self._scaler.transform(matrix(X, len(self._origin)) - self._origin))

    def inverse_transform(self, X: ArrayLike) -> Array:
        with unchecked():
            deviations: Array = self._scaler.inverse_transform(matrix(X, len(self._origin)))
        return deviations + self._origin


ROLES: dict[str, Callable[..., Any]] = {"scaler": Scaler}
