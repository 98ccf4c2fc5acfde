"""Standardisation of columns."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from . import double_double as dd
from .numerics import central_value, quiet, root_mean_square
from .validation import Array, matrix, require_fitted


class Scaler:
    """Turns columns into z-scores, with ddof 0. A constant column gets `scale_` 1, and gives 0."""

    mean_: Array
    scale_: Array

    @quiet
    def fit(self, X: ArrayLike) -> Self:
        X = matrix("X", X)
        origin = central_value(X)
        deviations = np.subtract(X.T, origin[:, None], order="C")
        offset = deviations.sum(axis=1) / len(X)
        deviations -= offset[:, None]
        # At a large offset, what the mean loses to rounding is a visible part of each z-score.
        self.mean_, self._mean_remainder = dd.two_sum(origin, offset)
        self.scale_ = np.array([root_mean_square(column) or 1.0 for column in deviations])
        return self

    @quiet
    def transform(self, X: ArrayLike) -> Array:
        scores = self._checked(X) - self.mean_
        scores -= self._mean_remainder
        scores /= self.scale_
        return scores

    @quiet
    def inverse_transform(self, X: ArrayLike) -> Array:
        values = self._checked(X) * self.scale_
        values += self._mean_remainder
        values += self.mean_
        return values

    def _checked(self, X: ArrayLike) -> Array:
        require_fitted(self, "mean_")
        return matrix("X", X, columns=len(self.mean_))
