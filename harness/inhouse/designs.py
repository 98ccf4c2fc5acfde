"""Regression problems, restated in terms that are well conditioned."""

import copy
from typing import Protocol, Self

import numpy as np

from . import double_double as dd
from .numerics import binary_scale, central_value
from .validation import Array


class Design(Protocol):
    """What the solver needs: terms whose weighted sum should match a target."""

    rows: int
    # What was subtracted from each term, which tells how coarsely its input was rounded.
    origins: Array

    def table(self, rows: slice) -> Array:
        """A new array with one row for each term and a last row for the target."""

    def exact_table(self, rows: slice) -> dd.Pair:
        """The table in double-double."""

    def conversion(self) -> Array:
        """The matrix that turns the terms' weights, followed by −1, into the coefficients."""

    def exact_conversion(self) -> dd.Pair:
        """The conversion in double-double."""


class LinearDesign:
    """A constant and the columns of X, each moved to a central origin along with y.

    Without an intercept there is no constant, and nothing moves.
    """

    def __init__(self, X: Array, y: Array, intercept: bool = True) -> None:
        self.rows = len(y)
        self._intercept = int(intercept)
        self._X, self._y = X, y
        self._shifts = np.zeros(self._intercept + X.shape[1] + 1)
        if intercept:
            self._shifts[1:-1] = central_value(X)
            self._shifts[-1] = central_value(y)
        self.origins = self._shifts[:-1]
        self.target_origin = float(self._shifts[-1])

    def on_rows(self, X: Array, y: Array) -> Self:
        """The same terms, on other data."""
        other = copy.copy(self)
        other.rows, other._X, other._y = len(y), X, y
        return other

    def table(self, rows: slice) -> Array:
        table = self._unshifted(rows)
        table -= self._shifts[:, None]
        return table

    def exact_table(self, rows: slice) -> dd.Pair:
        return dd.two_sum(self._unshifted(rows), -self._shifts[:, None])

    def conversion(self) -> Array:
        matrix = np.eye(len(self.origins), len(self._shifts))
        matrix[0] -= self._shifts
        return matrix

    def exact_conversion(self) -> dd.Pair:
        return self.conversion(), np.zeros(1)

    def _unshifted(self, rows: slice) -> Array:
        y = self._y[rows]
        table = np.empty((len(self._shifts), len(y)))
        table[: self._intercept] = 1
        table[self._intercept : -1] = self._X[rows].T
        table[-1] = y
        return table


class NewtonDesign:
    """Polynomials in Newton's form: term k + 1 is term k times (x − nodes[k])·scales[k].

    Each node is the x at which the latest term is largest (Leja's order), which keeps the terms
    far from collinear at any degree. Being products of differences, they ignore an offset in x.
    The terms stop short of `degree` once they can interpolate every distinct x.
    """

    def __init__(self, x: Array, y: Array, degree: int) -> None:
        self.rows = len(y)
        self._x, self._y = x, y
        self.target_origin = float(central_value(y))
        self.nodes: list[float] = []
        self.scales: list[float] = []
        node, magnitudes = float(central_value(x)), np.ones(len(x))
        for _ in range(degree):
            magnitudes *= x - node
            largest = np.abs(magnitudes, out=magnitudes).argmax()
            if magnitudes[largest] == 0:
                break
            self.nodes.append(node)
            self.scales.append(binary_scale(magnitudes[largest]))
            magnitudes *= self.scales[-1]
            node = float(x[largest])
        self._terms = len(self.nodes) + 1
        self.origins = np.zeros(self._terms)

    def table(self, rows: slice) -> Array:
        x = self._x[rows]
        table = np.empty((self._terms + 1, len(x)))
        table[0] = 1
        for k, (node, scale) in enumerate(zip(self.nodes, self.scales, strict=True)):
            table[k + 1] = table[k] * ((x - node) * scale)
        table[-1] = self._y[rows] - self.target_origin
        return table

    def exact_table(self, rows: slice) -> dd.Pair:
        x = self._x[rows]
        high, low = np.empty((2, self._terms + 1, len(x)))
        high[0], low[0] = 1, 0
        for k, (node, scale) in enumerate(zip(self.nodes, self.scales, strict=True)):
            factor = dd.two_sum(x * scale, np.array(-node * scale))
            high[k + 1], low[k + 1] = dd.multiply((high[k], low[k]), factor) if k else factor
        high[-1], low[-1] = dd.two_sum(self._y[rows], np.array(-self.target_origin))
        return high, low

    def conversion(self) -> Array:
        matrix = self._conversion_of_constants()
        for k, (node, scale) in enumerate(zip(self.nodes, self.scales, strict=True)):
            matrix[1:, k + 1] = matrix[:-1, k] * scale
            matrix[:, k + 1] -= matrix[:, k] * (node * scale)
        return matrix

    def exact_conversion(self) -> dd.Pair:
        high = self._conversion_of_constants()
        low = np.zeros_like(high)
        for k, (node, scale) in enumerate(zip(self.nodes, self.scales, strict=True)):
            high[1:, k + 1], low[1:, k + 1] = high[:-1, k] * scale, low[:-1, k] * scale
            by_node = dd.multiply((high[:, k], low[:, k]), (np.array(-node * scale), np.zeros(1)))
            high[:, k + 1], low[:, k + 1] = dd.add((high[:, k + 1], low[:, k + 1]), by_node)
        return high, low

    def _conversion_of_constants(self) -> Array:
        """Column k is to hold term k in ascending powers of x."""
        matrix = np.zeros((self._terms, self._terms + 1))
        matrix[0, 0], matrix[0, -1] = 1, -self.target_origin
        return matrix
