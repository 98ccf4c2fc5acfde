"""Least squares, from sklearn.linear_model."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.linear_model import LinearRegression, ridge_regression

from harness.oracles import remedies
from harness.oracles.remedies import Array, Solution
from harness.oracles.scikit_learn.settings import unchecked


class OLS(remedies.LeastSquares):
    def solve(self, X: Array, y: Array, intercept: bool) -> Solution:
        # `tol` is a rank cut-off, and its default drops real columns.
        model = LinearRegression(fit_intercept=intercept, tol=remedies.rank_cutoff(X), copy_X=False)
        with unchecked():
            model.fit(X, y)
        return Solution(model.coef_, float(model.intercept_))


class Ridge(remedies.PenalisedLeastSquares, OLS):
    def solve_ridge(self, X: Array, y: Array, alpha: float) -> Array:
        # The default solver forms the normal equations, which lose twice the digits.
        with unchecked():
            return np.ravel(ridge_regression(X, y, alpha, solver="svd", check_input=False))


class Polynomial(remedies.NewtonPolynomial):
    least_squares = OLS


def line(x: ArrayLike, y: ArrayLike) -> tuple[float, float]:
    return remedies.slope_and_intercept(OLS(), x, y)


ROLES: dict[str, Callable[..., Any]] = {
    "line": line,
    "ols": OLS,
    "ridge": Ridge,
    "polynomial": Polynomial,
}
