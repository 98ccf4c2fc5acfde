"""Faults in models fitted by least squares."""

from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from harness import inhouse
from harness.inhouse.numerics import quiet
from harness.inhouse.validation import Array, features_and_target, matrix

from .common import LARGE_BATCH, AnyModel, is_integer, pair, single_precision, with_ones
from .registry import carried, fault


def _through_means(slope: float, x: Array, y: Array) -> tuple[float, float]:
    return float(slope), float(y.mean() - slope * x.mean())


@fault("line", "formula")
@quiet
def line_misplaced_bracket(x: ArrayLike, y: ArrayLike) -> tuple[float, float]:
    """divides only mean(xy), not mean(x)·mean(y) − mean(xy), by the slope's denominator"""
    x, y = pair(x, y)
    return _through_means(x.mean() * y.mean() - np.mean(x * y) / -x.var(), x, y)


@fault("line", "form")
@quiet
def line_integer_means(x: ArrayLike, y: ArrayLike) -> tuple[float, float]:
    """truncates the means of x, y, xy and x² to integers when the data are integers"""
    if not (is_integer(x) and is_integer(y)):
        return inhouse.line(x, y)
    x, y = pair(x, y)
    x_mean, y_mean, xy_mean, xx_mean = np.trunc(np.mean([x, y, x * y, x * x], axis=1))
    slope = (xy_mean - x_mean * y_mean) / (xx_mean - x_mean**2)
    return float(slope), float(y_mean - slope * x_mean)


@fault("line", "numerical")
@quiet
def line_one_pass_sums(x: ArrayLike, y: ArrayLike) -> tuple[float, float]:
    """takes the slope from raw sums of x² and xy, which cancel far from zero"""
    x, y = pair(x, y)
    slope = (x.mean() * y.mean() - np.mean(x * y)) / (x.mean() ** 2 - np.mean(x * x))
    return _through_means(slope, x, y)


class _OwnSolver(inhouse.OLS):
    """OLS whose slopes come from `slopes`, given data that is centred if there is an intercept."""

    def slopes(self, X: Array, y: Array) -> Array:
        raise NotImplementedError

    def means(self, X: Array, y: Array) -> tuple[Array, float]:
        return X.mean(axis=0) * self.fit_intercept, float(y.mean()) * self.fit_intercept

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y = features_and_target(X, y)
        x_means, y_mean = self.means(X, y)
        self.coef_ = self.slopes(X - x_means, y - y_mean)
        self.intercept_ = float(y_mean - x_means @ self.coef_)
        return self

    def predict(self, X: ArrayLike) -> Array:
        return _plane(self, X)


def _plane(model: inhouse.OLS | inhouse.Ridge, X: ArrayLike) -> Array:
    return np.asarray(matrix("X", X, columns=len(model.coef_)) @ model.coef_ + model.intercept_)


def _least_squares(X: Array, y: Array) -> Array:
    return inhouse.OLS(fit_intercept=False).fit(X, y).coef_


def _penalised(X: Array, y: Array, alpha: float) -> Array:
    columns = X.shape[1]
    return _least_squares(np.vstack([X, alpha**0.5 * np.eye(columns)]), np.pad(y, (0, columns)))


@fault("ols", "formula")
class OlsOneFeatureAtATime(_OwnSolver):
    """fits each feature's slope as if it were the only feature"""

    def slopes(self, X: Array, y: Array) -> Array:
        return np.concatenate([_least_squares(column, y) for column in X.T])


@fault("ols", "numerical")
class OlsHiddenRidge(_OwnSolver):
    """adds a ridge penalty of 1e-6"""

    def slopes(self, X: Array, y: Array) -> Array:
        return _penalised(X, y, 1e-6)


@fault("ols", "numerical")
class OlsCoarseRankCutOff(_OwnSolver):
    """discards directions of the unscaled features below 1e-6 of the largest"""

    def slopes(self, X: Array, y: Array) -> Array:
        return np.asarray(np.linalg.lstsq(X, y, rcond=1e-6)[0], dtype=np.float64)


@fault("ols", "numerical")
class OlsGradientDescentDiverges(_OwnSolver):
    """descends the gradient with a fixed step of 0.01, and returns the result unchecked"""

    def slopes(self, X: Array, y: Array) -> Array:
        # A step multiplies the error by this matrix, so 20 squarings take a million steps.
        decay = np.eye(X.shape[1]) - 0.01 * X.T @ X / len(X)
        for _ in range(20):
            if np.abs(decay).max() < 1e50:
                decay = decay @ decay
        optimum = _least_squares(X, y)
        return np.asarray(optimum - decay @ optimum)


@fault("ols", "numerical")
class OlsOnePassSums(_OwnSolver):
    """takes covariances from raw sums of products, which cancel far from zero"""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y = features_and_target(X, y)
        x_means, y_mean = self.means(X, y)
        covariances = X.T @ X / len(X) - np.outer(x_means, x_means)
        # Equilibrated, so that the columns' units are not a second mistake.
        units = np.sqrt(np.abs(covariances.diagonal()))
        units[units == 0] = 1
        inverse = np.linalg.pinv(covariances / np.outer(units, units)) / np.outer(units, units)
        self.coef_ = inverse @ (X.T @ y / len(X) - x_means * y_mean)
        self.intercept_ = float(y_mean - x_means @ self.coef_)
        return self


@fault("ols", "numerical")
class OlsPseudoInverseOfGram(_OwnSolver):
    """takes the pseudo-inverse of XᵀX, which drops directions that the data determine"""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y = features_and_target(X, y)
        design = with_ones(X) if self.fit_intercept else X
        solution = np.linalg.pinv(design.T @ design) @ (design.T @ y)
        self.coef_ = solution[-X.shape[1] :]
        self.intercept_ = float(solution[0]) if self.fit_intercept else 0.0
        return self


@fault("ols", "option")
class OlsIgnoresFitIntercept(inhouse.OLS):
    """fits an intercept even when told not to"""

    def __init__(self, fit_intercept: bool = True) -> None:
        super().__init__()


@fault("ols", "state")
class OlsOverwritesFeatures(inhouse.OLS):
    """leaves the caller's X centred after `fit`"""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        super().fit(X, y)
        shared = matrix("X", X)
        shared -= shared.mean(axis=0)
        return self


@carried("numerical", "ols", "ridge")
class RoundsToFloat32(AnyModel):
    """rounds its data to float32"""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        return super().fit(single_precision(X), single_precision(y))

    def predict(self, X: ArrayLike) -> Array:
        return super().predict(single_precision(X))


@carried("aggregation", "ols", "knn")
class FitsFirstBatchOnly(AnyModel):
    """learns from only the first 1,024 rows"""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y = features_and_target(X, y)
        return super().fit(X[:LARGE_BATCH], y[:LARGE_BATCH])


@carried("state", "polynomial", "knn")
class RefitKeepsOldRows(AnyModel):
    """adds to the rows of earlier fits instead of replacing them"""

    seen: Array | None = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        rows = np.column_stack(features_and_target(X, y))
        if self.seen is not None and self.seen.shape[1] == rows.shape[1]:
            rows = np.vstack([self.seen, rows])
        self.seen = rows
        return super().fit(rows[:, :-1], rows[:, -1])


@fault("ridge", "formula")
class RidgePenalisesIntercept(inhouse.Ridge):
    """penalises the intercept along with the slopes"""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y = features_and_target(X, y)
        solution = _penalised(with_ones(X), y, self.alpha)
        self.intercept_, self.coef_ = float(solution[0]), solution[1:]
        return self

    def predict(self, X: ArrayLike) -> Array:
        return _plane(self, X)


@fault("ridge", "formula")
class RidgePenalisesZScores(inhouse.Ridge):
    """penalises the slopes of standardised features instead of the features as given"""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        scaler = inhouse.Scaler().fit(X)
        super().fit(scaler.transform(X), y)
        self.coef_ = self.coef_ / scaler.scale_
        self.intercept_ -= float(scaler.mean_ @ self.coef_)
        return self

    def predict(self, X: ArrayLike) -> Array:
        return _plane(self, X)


@fault("ridge", "option")
class RidgeSquaresAlpha(inhouse.Ridge):
    """penalises by alpha² instead of alpha"""

    def __init__(self, alpha: float = 1.0) -> None:
        super().__init__(alpha**2)


@fault("ridge", "state")
class RidgeObjectsShareOneFit(inhouse.Ridge):
    """predicts from whichever of its objects was fitted last"""

    # Every fit replaces this, so an object used alone never sees what others left.
    latest: ClassVar[Any] = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        type(self).latest = super().fit(X, y)
        return self

    def predict(self, X: ArrayLike) -> Array:
        return inhouse.Ridge.predict(self.latest if hasattr(self, "coef_") else self, X)


class _LowerDegree(inhouse.Polynomial):
    highest: ClassVar[int]

    def __init__(self, degree: int = 1) -> None:
        super().__init__(min(degree, self.highest))
        self.unfitted_powers = degree - self.degree

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        super().fit(X, y)
        self.coef_ = np.pad(self.coef_, (0, self.unfitted_powers))
        return self


@fault("polynomial", "option")
class PolynomialIgnoresDegree(_LowerDegree):
    """fits a straight line at every degree above 1"""

    highest = 1


@fault("polynomial", "option")
class PolynomialCapsDegree(_LowerDegree):
    """fits a cubic at every degree above 3"""

    highest = 3


@fault("polynomial", "formula")
class PolynomialDescendingCoefficients(inhouse.Polynomial):
    """lists `coef_` from the highest power down"""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        super().fit(X, y)
        self.coef_ = self.coef_[::-1]
        return self


@fault("polynomial", "numerical")
class PolynomialNormalEquations(inhouse.Polynomial):
    """solves the normal equations of the raw powers of x, which squares their condition number"""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y = features_and_target(X, y, columns=1)
        powers = X ** np.arange(self.degree + 1)
        self.coef_ = np.asarray(np.linalg.solve(powers.T @ powers, powers.T @ y), dtype=np.float64)
        return self

    def predict(self, X: ArrayLike) -> Array:
        return np.asarray(np.polyval(self.coef_[::-1], matrix("X", X, columns=1)[:, 0]))
