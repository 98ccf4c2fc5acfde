"""Nearest-neighbour regression."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from .numerics import binary_scale, quiet
from .validation import Array, features_and_target, integer, matrix, require_fitted, require_rows


class KNN:
    """Averages the targets of the rows nearest by Euclidean distance.

    `weights="distance"` weighs each by 1/distance; if any lie at distance 0, only those count.
    """

    def __init__(self, n_neighbors: int = 5, weights: str = "uniform") -> None:
        self.n_neighbors = integer("n_neighbors", n_neighbors, 1)
        if weights not in ("uniform", "distance"):
            raise ValueError(f"weights must be 'uniform' or 'distance', but is {weights!r}")
        self.weights = weights

    @quiet
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y = features_and_target(X, y)
        require_rows("X", X, self.n_neighbors, f"for n_neighbors={self.n_neighbors}")
        # An exact rescaling keeps squared distances within float64's range.
        self._scale = binary_scale(np.abs(X).max())
        self._points, self._targets = X * self._scale, y.copy()
        self._tree: Any = None
        return self

    @quiet
    def predict(self, X: ArrayLike) -> Array:
        require_fitted(self, "_points")
        queries = matrix("X", X, columns=self._points.shape[1]) * self._scale
        if not np.abs(queries).max() < 1e150:
            raise ValueError("X is too far from the training rows: distances overflow float64")
        distances, rows = self._search_tree().query(queries, k=self.n_neighbors)
        shape = len(queries), self.n_neighbors
        distances, targets = distances.reshape(shape), self._targets[rows.reshape(shape)]
        if self.weights == "uniform":
            means = targets.sum(axis=1) / self.n_neighbors
        else:
            # Relative to the nearest, so that one at distance 0 leaves the others no weight.
            weights = np.where(distances == 0, 1, distances[:, :1] / distances)
            means = (weights * targets).sum(axis=1) / weights.sum(axis=1)
        # Rounding must not carry an average outside the values averaged.
        predictions: Array = means.clip(targets.min(axis=1), targets.max(axis=1))
        return predictions

    def _search_tree(self) -> Any:
        """A k-d tree, built on first use.

        It measures distances from differences, and breaks ties alike for a row and a batch.
        """
        if self._tree is None:
            from scipy.spatial import cKDTree

            self._tree = cKDTree(self._points, balanced_tree=False)
        return self._tree
