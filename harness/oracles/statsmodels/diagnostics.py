"""Influence and uncertainty, from statsmodels' OLS results and OLSInfluence."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from statsmodels.stats.outliers_influence import OLSInfluence

from harness.oracles.remedies import EPS, Array, column_scales, features_and_target, matrix, middle
from harness.oracles.statsmodels.linear import independent_columns, regress, with_ones

# A subtraction that leaves less than this share of its operands has lost too many digits.
CANCELLATION = 1 / 16

# For functions whose NaN is the answer, and needs no warning as well.
_quiet = np.errstate(divide="ignore", invalid="ignore")


class _Fit:
    """The library's fit to independent columns of one size near 0, with an intercept."""

    def __init__(self, X: Array, y: Array) -> None:
        self.origin, self.level = middle(X), float(middle(y))
        self.scales = column_scales(X - self.origin)
        self.kept = independent_columns((X - self.origin) * self.scales, intercept=True)
        self.results = regress(self.design(X), y - self.level, intercept=True)
        self.terms = len(self.kept) + 1

    def design(self, X: Array) -> Array:
        return with_ones(((X - self.origin) * self.scales)[:, self.kept])

    def variance_at(self, row: Array) -> float:
        """The variance of the fitted value, over σ². From `cov_params` it would cancel."""
        weights = self.design(row[None])[0] @ self.results.model.pinv_wexog
        return float(weights @ weights)

    def miss(self, row: Array, target: float) -> float:
        return float(target - self.level - self.results.predict(self.design(row[None]))[0])

    def is_perfect(self) -> bool:
        """Whether the residuals are only rounding error, which the library would studentise."""
        terms = np.abs(self.results.model.exog) @ np.abs(self.results.params)
        return bool(np.abs(self.results.resid).max() <= 8 * EPS * terms.max())

    def require_spare_rows(self, count: int) -> None:
        if self.results.nobs < self.terms + count:
            raise ValueError(f"the error variance needs at least {self.terms + count} rows")


@_quiet
def leverage(X: ArrayLike) -> Array:
    X = matrix(X)
    leverages: Array = OLSInfluence(_Fit(X, np.zeros(len(X))).results).hat_matrix_diag
    return np.minimum(leverages, 1.0)


def standard_errors(X: ArrayLike, y: ArrayLike) -> Array:
    X, y = features_and_target(X, y)
    fit = _Fit(X, y)
    fit.require_spare_rows(1)
    if fit.terms <= X.shape[1]:
        raise ValueError("at deficient rank the coefficients have no standard errors")
    of_intercept = math.sqrt(fit.results.scale * fit.variance_at(np.zeros(X.shape[1])))
    return np.append(of_intercept, fit.results.bse[1:] * fit.scales)


@_quiet
def studentized_residuals(X: ArrayLike, y: ArrayLike) -> Array:
    X, y = features_and_target(X, y)
    fit = _Fit(X, y)
    fit.require_spare_rows(2)
    if fit.is_perfect():
        return np.full(len(y), np.nan)
    influence, sse = OLSInfluence(fit.results), fit.results.ssr
    # The library would refit once for every row to find these.
    sse_without = sse - influence.resid * influence.resid_press
    sigmas = np.sqrt(sse_without / (fit.results.df_resid - 1))
    scores: Array = influence.get_resid_studentized_external(sigmas)
    shares_left = (1 - influence.hat_matrix_diag) * sse_without / sse
    for row in np.flatnonzero(~(shares_left >= CANCELLATION)):
        others = _without(X, y, row)
        if others.terms < fit.terms or others.is_perfect():
            scores[row] = np.nan
        else:
            variance = others.results.scale * (1 + others.variance_at(X[row]))
            scores[row] = others.miss(X[row], y[row]) / math.sqrt(variance)
    return scores


@_quiet
def cooks_distance(X: ArrayLike, y: ArrayLike) -> Array:
    X, y = features_and_target(X, y)
    fit = _Fit(X, y)
    fit.require_spare_rows(1)
    if fit.is_perfect():
        return np.full(len(y), np.nan)
    influence = OLSInfluence(fit.results)
    distances: Array = influence.cooks_distance[0]
    leverages = influence.hat_matrix_diag
    for row in np.flatnonzero(1 - leverages < CANCELLATION):
        others = _without(X, y, row)
        miss = others.miss(X[row], y[row]) if others.terms == fit.terms else np.nan
        distances[row] = leverages[row] * miss**2 / (fit.terms * fit.results.scale)
    return distances


def _without(X: Array, y: Array, row: np.intp) -> _Fit:
    """A refit, for the few rows so influential that the closed forms cancel."""
    return _Fit(np.delete(X, row, axis=0), np.delete(y, row))


ROLES: dict[str, Callable[..., Any]] = {
    "leverage": leverage,
    "studentized_residuals": studentized_residuals,
    "cooks_distance": cooks_distance,
    "standard_errors": standard_errors,
}
