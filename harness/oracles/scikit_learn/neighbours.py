"""Nearest neighbours, from sklearn.neighbors."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.neighbors import KNeighborsRegressor

from harness.oracles.remedies import Array, features_and_target, integer, matrix
from harness.oracles.scikit_learn.settings import unchecked


class KNN:
    def __init__(self, n_neighbors: int = 5, weights: str = "uniform") -> None:
        if weights not in ("uniform", "distance"):
            raise ValueError(f"weights must be 'uniform' or 'distance', but is {weights!r}")
        # Brute force, which the default may pick, expands the squared distance and so cancels.
        self._model = KNeighborsRegressor(
            integer("n_neighbors", n_neighbors, 1), weights=weights, algorithm="kd_tree"
        )

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        with unchecked():
            self._model.fit(*features_and_target(X, y))
        return self

    def predict(self, X: ArrayLike) -> Array:
        with unchecked():
            return np.asarray(self._model.predict(matrix(X)))


ROLES: dict[str, Callable[..., Any]] = {"knn": KNN}
