"""What both libraries need around them: checked float64 input, and columns of one size near 0."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]

EPS = 2.0**-52
# A ridge solver's error on its smallest column grows with the ratio of the columns' sizes.
SIMILAR_SIZES = 16


def matrix(values: ArrayLike, columns: int | None = None, *, allow_nan: bool = False) -> Array:
    """A float64 copy of shape (n, p). Flat input is one column."""
    given = np.asarray(values)
    if given.dtype.kind not in "fiubO" or given.ndim not in (1, 2) or given.size == 0:
        raise ValueError(f"expected rows of numbers, but got {given.dtype} of shape {given.shape}")
    array = given.astype(np.float64, order="C").reshape(len(given), -1)
    if columns is not None and array.shape[1] != columns:
        raise ValueError(f"expected {columns} column(s), but got {array.shape[1]}")
    if np.isinf(array).any() if allow_nan else not np.isfinite(array).all():
        raise ValueError("the input holds NaN or infinity")
    if given.dtype.kind in "iu" and array.ravel().tolist() != given.ravel().tolist():
        raise ValueError("the input holds integers that float64 would round")
    return array


def vector(values: ArrayLike, rows: int | None = None, *, allow_nan: bool = False) -> Array:
    array = matrix(values, 1, allow_nan=allow_nan)[:, 0]
    if rows is not None and len(array) != rows:
        raise ValueError(f"the inputs have unequal lengths: {rows} and {len(array)}")
    return array


def pair(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[Array, Array]:
    y_true = vector(y_true)
    return y_true, vector(y_pred, len(y_true))


def features_and_target(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    X = matrix(X)
    return X, vector(y, len(X))


def integer(name: str, value: int, at_least: int) -> int:
    if not isinstance(value, int | np.integer) or value < at_least:
        raise ValueError(f"{name} must be an integer of at least {at_least}, but is {value!r}")
    return int(value)


def middle(values: Array) -> Array:
    """Each column's median. It is one of the values, so a constant less it is exactly 0."""
    half = len(values) // 2
    return np.array(np.partition(values, half, axis=0)[half])


def unit_scale(sizes: Array | np.float64) -> Array:
    """The powers of two that bring `sizes` just below 1. Multiplying by them rounds nothing."""
    return np.asarray(np.ldexp(1.0, -np.frexp(sizes)[1]))


def column_scales(X: Array) -> Array:
    return unit_scale(np.abs(X).max(axis=0))


def normalised(values: Array) -> Array:
    deviations = values - middle(values)
    return deviations * column_scales(deviations)


def rank_cutoff(X: Array) -> float:
    """The share of the largest singular value below which the others are rounding error."""
    return max(*X.shape, 16) * EPS


@dataclass(frozen=True)
class Solution:
    coef: Array
    intercept: float


class LeastSquares(ABC):
    """The `ols` role, around a library's solver."""

    def __init__(self, fit_intercept: bool = True) -> None:
        self.fit_intercept = fit_intercept

    @abstractmethod
    def solve(self, X: Array, y: Array, intercept: bool) -> Solution:
        """The library's least squares, given columns of one size."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y = features_and_target(X, y)
        self._origin = middle(X) if self.fit_intercept else np.zeros(X.shape[1])
        level = float(middle(y)) if self.fit_intercept else 0.0
        solution = self._solve_near_zero(X - self._origin, y - level)
        self.coef_ = solution.coef
        self._level = level + solution.intercept
        self.intercept_ = self._level - float(self._origin @ self.coef_)
        return self

    def predict(self, X: ArrayLike) -> Array:
        # Far from 0, intercept_ + X @ coef_ would cancel.
        return np.asarray((matrix(X, len(self.coef_)) - self._origin) @ self.coef_ + self._level)

    def _solve_near_zero(self, X: Array, y: Array) -> Solution:
        return self._solve_scaled(X, y, bool(self.fit_intercept))

    def _solve_scaled(self, X: Array, y: Array, intercept: bool) -> Solution:
        scales = column_scales(X)
        solution = self.solve(X * scales, y, intercept)
        return Solution(solution.coef * scales, solution.intercept)


class PenalisedLeastSquares(LeastSquares):
    """The `ridge` role, around a library's two solvers."""

    def __init__(self, alpha: float = 1.0) -> None:
        if not 0 <= alpha < math.inf:
            raise ValueError(f"alpha must be finite and at least 0, but is {alpha!r}")
        super().__init__()
        self.alpha = float(alpha)

    @abstractmethod
    def solve_ridge(self, X: Array, y: Array, alpha: float) -> Array:
        """The library's ridge coefficients, given centred data."""

    def _solve_near_zero(self, X: Array, y: Array) -> Solution:
        means, level = X.mean(axis=0), y.mean()
        X, y = X - means, y - level
        sizes = np.abs(X).max(axis=0)
        largest, root = sizes.max(), math.sqrt(self.alpha)
        if largest <= SIMILAR_SIZES * max(sizes.min(), root) and root > largest * math.sqrt(EPS):
            scale = float(unit_scale(largest))
            coef = self.solve_ridge(X * scale, y, self.alpha * scale * scale) * scale
        else:
            # Scaling columns apart would change the penalty, unless it is written as extra rows.
            rows = np.vstack([X, root * np.eye(len(sizes))])
            coef = self._solve_scaled(rows, np.append(y, np.zeros(len(sizes))), False).coef
        return Solution(coef, float(level - means @ coef))


class NewtonPolynomial:
    """The `polynomial` role: a library's least squares on products of (x − node).

    They span the same curves as the powers of x, which float64 soon cannot tell apart.
    """

    least_squares: type[LeastSquares]

    def __init__(self, degree: int = 1) -> None:
        self.degree = integer("degree", degree, 0)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        x = vector(X)
        self._factors: list[tuple[float, float]] = []
        product = np.ones(len(x))
        for _ in range(min(self.degree, len(np.unique(x)) - 1)):
            # Each product is 0 where those before it were largest, which keeps them apart.
            node = x[np.abs(product).argmax()]
            scale = float(column_scales(product * (x - node)))
            product = product * (x - node) * scale
            self._factors.append((node, scale))
        self._model = self.least_squares().fit(self._products(x), y)
        self.coef_ = np.zeros(self.degree + 1)
        for (node, scale), weight in zip(
            self._factors[::-1], self._model.coef_[:0:-1], strict=True
        ):
            self.coef_[0] += weight
            self.coef_ = (np.append(0, self.coef_[:-1]) - node * self.coef_) * scale
        self.coef_[0] += self._model.intercept_
        return self

    def predict(self, X: ArrayLike) -> Array:
        return self._model.predict(self._products(vector(X)))

    def _products(self, x: Array) -> Array:
        # The zeros give the library a column to fit even at degree 0.
        factors = [(x - node) * scale for node, scale in self._factors]
        return np.column_stack([np.zeros(len(x)), *np.cumprod(factors, axis=0)])


def slope_and_intercept(model: LeastSquares, x: ArrayLike, y: ArrayLike) -> tuple[float, float]:
    model.fit(vector(x), y)
    return float(model.coef_[0]), model.intercept_
