"""Nearest neighbours, with every valid way of breaking ties."""

from itertools import combinations
from math import comb
from typing import Any

import numpy as np

from harness.data.draw import Array
from harness.oracles.exact.rational import exact, root, same_length
from harness.oracles.open_answer import Open, Undefined

# Squared distances this close are a tie: float64, or float32 input, cannot order them.
_TIE = {False: 1e-13, True: 1e-6}
_MOST_TIE_BREAKS = 3000


class KNN:
    def __init__(self, n_neighbors: int = 5, weights: str = "uniform") -> None:
        self._count, self._by_distance = n_neighbors, weights == "distance"

    def fit(self, X: Any, y: Any) -> None:
        same_length(X, y)
        if self._count > len(X):
            raise Undefined("there are fewer rows than neighbours")
        self._floats, self._X, self._y = X, exact(X), exact(y, allow_nan=True)
        self._tie = _TIE[bool((X.astype(np.float32) == X).all())]

    def predict(self, X: Any) -> Any:
        choices = [self._predictions(query) for query in X]
        usual = np.array([values[0] for values, _ in choices])
        if all(len(values) == 1 for values, _ in choices):
            return usual

        def nearest(got: Array) -> Array:
            if got.shape != usual.shape:
                return usual
            return np.array([_nearest(*pair) for pair in zip(got, choices, strict=True)])

        return Open(usual, nearest)

    def _predictions(self, query: Array) -> tuple[list[float], bool]:
        """The valid predictions and True, or if they are too many, their extremes and False."""
        if not np.isfinite(query).all():
            return [np.nan], True
        # Floats rule out the rows that are far from the boundary, which saves nearly all the work.
        rough = ((self._floats - query) ** 2).sum(axis=1)
        boundary = np.partition(rough, self._count - 1)[self._count - 1]
        sure = list(np.flatnonzero(rough < boundary * (1 - self._tie)))
        tied = np.flatnonzero(np.abs(rough - boundary) <= boundary * self._tie)
        weights = self._weights(query, [*sure, *tied])
        needed = self._count - len(sure)
        is_complete = comb(len(tied), needed) <= _MOST_TIE_BREAKS
        by_target = sorted(tied, key=lambda row: self._y[row])
        extremes = [tuple(by_target[:needed]), tuple(by_target[-needed:])]
        values = [
            float(sum(weights[r] * self._y[r] for r in rows) / sum(weights[r] for r in rows))
            for chosen in (combinations(tied, needed) if is_complete else extremes)
            for rows in [[*sure, *chosen]]
        ]
        return values, is_complete

    def _weights(self, query: Array, rows: list[Any]) -> dict[Any, Any]:
        if not self._by_distance:
            return dict.fromkeys(rows, 1)
        squares = ((self._X[rows] - exact(query)) ** 2).sum(axis=1)
        if (squares == 0).any():
            return {row: int(square == 0) for row, square in zip(rows, squares, strict=True)}
        return {row: 1 / root(square) for row, square in zip(rows, squares, strict=True)}


def _nearest(got: float, choice: tuple[list[float], bool]) -> float:
    values, is_complete = choice
    if is_complete:
        return min(values, key=lambda value: abs(value - got))
    return float(np.clip(np.nan_to_num(got), min(values), max(values)))


ROLES: dict[str, Any] = {"knn": KNN}
