"""Least squares, from statsmodels.regression."""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.linalg import qr
from statsmodels.regression import linear_model

from harness.oracles import remedies
from harness.oracles.remedies import Array, Solution


def independent_columns(X: Array, intercept: bool) -> NDArray[np.intp]:
    """Columns that span X. The library's own rank cut-off, 1e-15, is within rounding error."""
    triangle, order = qr(
        X - X.mean(axis=0) if intercept else X, mode="r", pivoting=True, check_finite=False
    )
    sizes = np.abs(triangle.diagonal())
    rank = np.count_nonzero(sizes > remedies.rank_cutoff(X) * sizes[0])
    return np.sort(np.asarray(order[:rank], dtype=np.intp))


def with_ones(X: Array) -> Array:
    """The library's `add_constant` would skip this where a column is already constant."""
    return np.column_stack([np.ones(len(X)), X])


def regress(design: Array, y: Array, intercept: bool) -> Any:
    """The library's results, for a design of full rank."""
    model = linear_model.OLS(y, design, hasconst=intercept)
    return linear_model.OLSResults(model, _parameters(model), model.normalized_cov_params)


def _parameters(model: Any) -> Any:
    params = model.fit().params
    # Multiplying by a pseudo-inverse is not backward stable, until it is done to the residuals too.
    return params + model.pinv_wexog @ (model.endog - model.exog @ params)


class OLS(remedies.LeastSquares):
    def solve(self, X: Array, y: Array, intercept: bool) -> Solution:
        solution, is_sound = _solved(X, y, intercept)
        if is_sound:
            return solution
        kept, coef = independent_columns(X, intercept), np.zeros(X.shape[1])
        if not intercept and kept.size == 0:
            return Solution(coef, 0.0)
        solution, _ = _solved(X[:, kept], y, intercept)
        coef[kept] = solution.coef
        return Solution(coef, solution.intercept)


def _solved(X: Array, y: Array, intercept: bool) -> tuple[Solution, bool]:
    """The solution, and whether the design is clearly of full rank."""
    model = linear_model.OLS(y, with_ones(X) if intercept else X, hasconst=intercept)
    with warnings.catch_warnings(action="ignore"):  # of deficient rank, which the caller handles
        params, sizes = _parameters(model), model.wexog_singular_values
    solution = Solution(params[int(intercept) :], float(params[0]) if intercept else 0.0)
    return solution, len(sizes) == len(params) and sizes[-1] > 1e-8 * sizes[0]


class Ridge(remedies.PenalisedLeastSquares, OLS):
    def solve_ridge(self, X: Array, y: Array, alpha: float) -> Array:
        # The library adds its penalty to the mean squared error, not to the sum.
        model = linear_model.OLS(y, X, hasconst=False)
        return np.asarray(model.fit_regularized(alpha=alpha / len(y), L1_wt=0).params)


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
