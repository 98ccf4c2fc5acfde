"""Least squares and its diagnostics, by the normal equations: exact arithmetic makes them safe."""

from typing import Any

import numpy as np

from harness.oracles.exact.rational import (
    Rationals,
    exact,
    inverse,
    root,
    rounded,
    same_length,
    shaken_by_column,
    whole,
)
from harness.oracles.open_answer import Open, Undefined, undefined, unjudged

_DEFICIENT = "the columns are linearly dependent"
_NO_FREEDOM = "too few rows are left to estimate the error variance"
_ROUNDING_ONLY = "the fit is perfect, so the residuals are only rounding"


def _with_ones(X: Rationals) -> Rationals:
    return np.column_stack([exact(np.ones(len(X))), X])


class _Fit:
    def __init__(self, design: Rationals, y: Any, penalties: Any = 0) -> None:
        same_length(design, y)
        # A stable ridge solver may append each penalty's root to its column.
        roots = exact(np.sqrt(rounded(penalties)))
        self._design, self._unit = whole(shaken_by_column(design, roots))
        self.y = shaken_by_column(exact(y))
        gram = self._design.T @ self._design / self._unit**2
        gram[np.diag_indices_from(gram)] += penalties
        self._inverse, self._denominator, kept = inverse(gram)
        self.rank, self.is_deficient = len(kept), len(kept) < len(gram)
        targets, unit = whole(self.y)
        self._solution = self._inverse @ (self._design.T @ targets)
        self._divisor = self._denominator * self._unit * unit
        self.coefficients = self._solution / self._divisor

    def predictions(self, design: Rationals) -> Rationals:
        predictions: Rationals = design @ self._solution / self._divisor
        return predictions

    def leverages(self) -> Rationals:
        numerators = ((self._design @ self._inverse) * self._design).sum(axis=1)
        leverages: Rationals = numerators / (self._denominator * self._unit**2)
        return leverages

    def residuals(self) -> Rationals:
        residuals: Rationals = self.y - self.predictions(self._design) / self._unit
        return residuals

    def variance_factors(self) -> Rationals:
        factors: Rationals = self._inverse.diagonal() / self._denominator
        return factors

    def unique(self, values: Any) -> Any:
        """Values that differ between least-squares solutions, if there are several."""
        return unjudged(_DEFICIENT, rounded(values)) if self.is_deficient else rounded(values)

    def shared(self, values: Any) -> Any:
        """Values that all least-squares solutions share."""
        return undefined(_DEFICIENT, rounded(values)) if self.is_deficient else rounded(values)


class OLS:
    def __init__(self, fit_intercept: bool = True) -> None:
        self._first_slope = int(fit_intercept)

    def fit(self, X: Any, y: Any) -> None:
        self._X = X
        design = self._design(exact(X))
        self._fit = fit = _Fit(design, y, self._penalties(design.shape[1]))
        self.coef_ = fit.unique(fit.coefficients[self._first_slope :])
        self.intercept_ = fit.unique(fit.coefficients[0] if self._first_slope else 0)

    def predict(self, X: Any) -> Any:
        design = shaken_by_column(self._design(exact(X, allow_nan=True)))
        fit = self._fit
        values = fit.predictions(design)
        return fit.shared(values) if np.array_equal(X, self._X) else fit.unique(values)

    def _design(self, X: Rationals) -> Rationals:
        return _with_ones(X) if self._first_slope else X

    def _penalties(self, columns: int) -> Any:
        return 0


class Ridge(OLS):
    def __init__(self, alpha: float = 1.0) -> None:
        super().__init__()
        self._alpha = alpha

    def _penalties(self, columns: int) -> Any:
        return exact([0] + [self._alpha] * (columns - 1))


class RidgeOnInterceptToo(Ridge):
    def _penalties(self, columns: int) -> Any:
        return exact([self._alpha] * columns)


class Polynomial(OLS):
    def __init__(self, degree: int = 1) -> None:
        super().__init__(fit_intercept=False)
        self._degree = degree

    def _design(self, X: Rationals) -> Rationals:
        return np.column_stack([X[:, 0] ** power for power in range(self._degree + 1)])


def line(x: Any, y: Any) -> Any:
    fit = _Fit(_with_ones(exact(x)), y)
    intercept, slope = rounded(fit.coefficients)
    if not fit.is_deficient:
        return np.array([slope, intercept])

    def nearest(got: Any) -> Any:
        if got.shape != (2,):
            return np.array([slope, intercept])
        return np.array([got[0], intercept - got[0] * x[0]]) if np.isfinite(got).all() else got

    return Open(np.array([np.nan, np.nan]), nearest, "x is constant")


def leverage(X: Any) -> Any:
    fit = _Fit(_with_ones(exact(X)), np.zeros(len(X)))
    return fit.shared(fit.leverages())


def standard_errors(X: Any, y: Any) -> Any:
    fit = _Fit(_with_ones(exact(X)), y)
    if fit.is_deficient:
        return fit.unique(np.zeros(len(fit.coefficients)))
    variance = (fit.residuals() ** 2).sum() / _freedom(fit, fit.rank)
    return rounded([root(variance * factor) for factor in fit.variance_factors()])


def studentized_residuals(X: Any, y: Any) -> Any:
    def value(residual: Any, leverage: Any, sse: Any, freedom: int, columns: int) -> Any:
        without_row = sse - residual**2 / (1 - leverage)
        return residual / root(without_row / freedom * (1 - leverage)) if without_row else None

    return _influence(X, y, value, rows_left_out=1)


def cooks_distance(X: Any, y: Any) -> Any:
    def value(residual: Any, leverage: Any, sse: Any, freedom: int, columns: int) -> Any:
        return residual**2 * leverage * freedom / (columns * sse * (1 - leverage) ** 2)

    return _influence(X, y, value, rows_left_out=0)


def _influence(X: Any, y: Any, value: Any, rows_left_out: int) -> Any:
    fit = _Fit(_with_ones(exact(X)), y)
    if fit.is_deficient:
        # Libraries count columns or rank here, and only the fitted values are determined.
        return fit.unique(np.zeros(len(y)))
    freedom = _freedom(fit, fit.rank + rows_left_out)
    residuals = fit.residuals()
    # The usual formulas subtract from 1 and from the SSE, so those two carry rounding of their own.
    sse = shaken_by_column(np.array([residuals @ residuals]))[0]
    leverages = shaken_by_column(np.append(fit.leverages(), 1))[:-1]
    values = [
        value(residual, leverage, sse, freedom, fit.rank) if sse and leverage != 1 else None
        for residual, leverage in zip(residuals, leverages, strict=True)
    ]
    answer = rounded([np.nan if entry is None else entry for entry in values])
    return unjudged(_ROUNDING_ONLY, answer, np.isnan(answer)) if None in values else answer


def _freedom(fit: _Fit, used: int) -> int:
    if len(fit.y) <= used:
        raise Undefined(_NO_FREEDOM)
    return len(fit.y) - used


ROLES: dict[str, Any] = {
    "line": line,
    "ols": OLS,
    "ridge": Ridge,
    "ridge/penalised_intercept": RidgeOnInterceptToo,
    "polynomial": Polynomial,
    "leverage": leverage,
    "standard_errors": standard_errors,
    "studentized_residuals": studentized_residuals,
    "cooks_distance": cooks_distance,
}
