"""Models fitted by least squares."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .designs import LinearDesign, NewtonDesign
from .least_squares import solve
from .numerics import quiet
from .validation import (
    Array,
    features_and_target,
    flag,
    integer,
    matrix,
    non_negative,
    require_fitted,
    require_same_length,
    vector,
)


@quiet
def line(x: ArrayLike, y: ArrayLike) -> tuple[float, float]:
    """The slope and intercept of the least-squares line. A constant `x` gets slope 0."""
    x, y = vector("x", x), vector("y", y)
    require_same_length("x", x, "y", y)
    intercept, slope = solve(LinearDesign(x[:, None], y)).coefficients.tolist()
    return slope, intercept


class _LinearModel:
    coef_: Array
    intercept_: float

    @quiet
    def predict(self, X: ArrayLike) -> Array:
        require_fitted(self, "coef_")
        X = matrix("X", X, columns=len(self.coef_))
        # Far from 0, intercept_ + X @ coef_ would cancel, so predict from within the data.
        predictions: Array = (X - self._origin).dot(self.coef_)
        predictions += self._value_at_origin
        return predictions

    @quiet
    def _fit(self, X: ArrayLike, y: ArrayLike, intercept: bool, alpha: float) -> None:
        X, y = features_and_target(X, y)
        design = LinearDesign(X, y, intercept)
        columns = X.shape[1]
        penalties = np.array([0.0] * intercept + [alpha] * columns) if alpha else None
        coefficients, (weights, _), _ = solve(design, penalties)
        self.coef_ = coefficients[-columns:]
        self.intercept_ = float(coefficients[0]) if intercept else 0.0
        self._origin = design.origins[-columns:]
        self._value_at_origin = design.target_origin + weights[0] if intercept else 0.0


class OLS(_LinearModel):
    """Ordinary least squares. At deficient rank, it gives one of the solutions."""

    def __init__(self, fit_intercept: bool = True) -> None:
        self.fit_intercept = flag("fit_intercept", fit_intercept)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self._fit(X, y, self.fit_intercept, alpha=0.0)
        return self


class Ridge(_LinearModel):
    """Minimises SSE + alpha·‖coef_‖². The intercept is not penalised."""

    def __init__(self, alpha: float = 1.0) -> None:
        self.alpha = non_negative("alpha", alpha)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self._fit(X, y, intercept=True, alpha=self.alpha)
        return self


class Polynomial:
    """A least-squares polynomial in one column, with `coef_` in ascending powers.

    With too few distinct x to fix every coefficient, it gives the solution of lowest degree.
    """

    coef_: Array

    def __init__(self, degree: int = 1) -> None:
        self.degree = integer("degree", degree, 0)

    @quiet
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y = features_and_target(X, y, columns=1)
        design = NewtonDesign(X[:, 0], y, self.degree)
        coefficients, (weights, _), _ = solve(design)
        self.coef_ = np.zeros(self.degree + 1)
        self.coef_[: len(coefficients)] = coefficients
        self._nodes, self._scales = design.nodes, design.scales
        self._weights = weights[:-1]
        self._weights[0] += design.target_origin
        return self

    @quiet
    def predict(self, X: ArrayLike) -> Array:
        require_fitted(self, "coef_")
        x = matrix("X", X, columns=1)[:, 0]
        # Powers of x would cancel at a high degree or an offset, so stay in Newton's form.
        values = np.full(len(x), self._weights[-1])
        for k in reversed(range(len(self._nodes))):
            values *= (x - self._nodes[k]) * self._scales[k]
            values += self._weights[k]
        return values
