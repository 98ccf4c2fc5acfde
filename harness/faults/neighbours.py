"""Faults in nearest-neighbour regression."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from harness import inhouse
from harness.inhouse.validation import Array, features_and_target, matrix

from .common import is_integer
from .registry import fault


class _BruteForce(inhouse.KNN):
    """A correct search, in steps that a fault can replace."""

    def distances(self, query: Array) -> Array:
        return np.asarray(np.linalg.norm(self.rows - query, axis=1))

    def closeness(self, distances: Array) -> Array:
        return 1 / distances if distances.all() else (distances == 0).astype(np.float64)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self.rows, self.targets = map(np.copy, features_and_target(X, y))
        return super().fit(X, y)

    def predict(self, X: ArrayLike) -> Array:
        predictions = []
        for query in matrix("X", X, columns=self.rows.shape[1]):
            distances = self.distances(query)
            nearest = distances.argpartition(self.n_neighbors - 1)[: self.n_neighbors]
            weights = self.closeness(distances[nearest]) if self.weights == "distance" else None
            predictions.append(np.average(self.targets[nearest], weights=weights))
        return np.array(predictions)


@fault("knn", "formula")
class KnnManhattanDistance(_BruteForce):
    """measures Manhattan distance instead of Euclidean"""

    def distances(self, query: Array) -> Array:
        return np.asarray(np.abs(self.rows - query).sum(axis=1))


@fault("knn", "numerical")
class KnnExpandsTheSquare(_BruteForce):
    """takes squared distances as ‖a‖² − 2·a·b + ‖b‖², which cancels far from zero"""

    def distances(self, query: Array) -> Array:
        squares = (self.rows**2).sum(axis=1) - 2 * self.rows @ query + query @ query
        return np.asarray(np.sqrt(np.maximum(squares, 0)))


@fault("knn", "option")
class KnnInverseSquareWeights(_BruteForce):
    """weighs neighbours by 1/d² instead of 1/d"""

    def closeness(self, distances: Array) -> Array:
        return super().closeness(distances) ** 2


@fault("knn", "degenerate")
class KnnCoincidentWeighsOne(_BruteForce):
    """gives a neighbour at distance 0 a weight of 1, instead of letting it decide"""

    def closeness(self, distances: Array) -> Array:
        return 1 / np.where(distances == 0, 1, distances)


@fault("knn", "degenerate")
class KnnCutsNeighboursToRows(inhouse.KNN):
    """uses every row when asked for more neighbours than there are rows"""

    def __init__(self, n_neighbors: int = 5, weights: str = "uniform") -> None:
        super().__init__(n_neighbors, weights)
        self.requested = n_neighbors

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self.n_neighbors = min(self.requested, np.size(y))
        return super().fit(X, y)


@fault("knn", "form")
class KnnKeepsIntegerType(inhouse.KNN):
    """truncates its predictions to integers when the targets are integers"""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self.truncates = is_integer(y)
        return super().fit(X, y)

    def predict(self, X: ArrayLike) -> Array:
        return np.trunc(super().predict(X)) if self.truncates else super().predict(X)
