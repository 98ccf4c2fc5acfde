"""Faults in influence measures and standard errors."""

import numpy as np
from numpy.typing import ArrayLike

from harness import inhouse
from harness.inhouse.numerics import quiet
from harness.inhouse.validation import Array, features_and_target, matrix, vector

from .common import with_ones
from .registry import fault


def _shape(X: ArrayLike) -> tuple[int, int]:
    """The rows, and the coefficients including the intercept."""
    rows, features = matrix("X", X).shape
    return rows, features + 1


@fault("cooks_distance", "state")
def cooks_distance_overwrites_targets(X: ArrayLike, y: ArrayLike) -> Array:
    """leaves the caller's y centred"""
    result = inhouse.cooks_distance(X, y)
    shared = vector("y", y)
    shared -= shared.mean()
    return result


@fault("standard_errors", "degenerate")
def standard_errors_drops_nan_targets(X: ArrayLike, y: ArrayLike) -> Array:
    """leaves out the rows whose target is NaN"""
    X, y = features_and_target(X, y, allow_nan=True)
    return inhouse.standard_errors(X[~np.isnan(y)], y[~np.isnan(y)])


@fault("leverage", "formula")
def leverage_omits_intercept(X: ArrayLike) -> Array:
    """builds the hat matrix without a column of ones"""
    basis = np.linalg.qr(matrix("X", X))[0]
    return np.asarray((basis**2).sum(axis=1))


@fault("leverage", "formula")
def leverage_lacks_one_over_n(X: ArrayLike) -> Array:
    """centres the features but leaves out the intercept's share of 1/n"""
    return inhouse.leverage(X) - 1 / _shape(X)[0]


@fault("leverage", "numerical")
def leverage_pseudo_inverse_of_gram(X: ArrayLike) -> Array:
    """takes the pseudo-inverse of XᵀX, which drops directions that the data determine"""
    design = with_ones(matrix("X", X))
    return np.asarray((design @ np.linalg.pinv(design.T @ design) * design).sum(axis=1))


@fault("studentized_residuals", "formula")
@quiet
def studentized_residuals_internal(X: ArrayLike, y: ArrayLike) -> Array:
    """estimates σ from every row, instead of leaving out the row in question"""
    external, (rows, terms) = inhouse.studentized_residuals(X, y), _shape(X)
    return np.asarray(
        np.sign(external) * np.sqrt((rows - terms) / ((rows - terms - 1) / external**2 + 1))
    )


@fault("studentized_residuals", "formula")
@quiet
def studentized_residuals_ignores_leverage(X: ArrayLike, y: ArrayLike) -> Array:
    """leaves the factor √(1 − leverage) out of each residual's standard error"""
    return np.asarray(inhouse.studentized_residuals(X, y) * np.sqrt(1 - inhouse.leverage(X)))


@fault("studentized_residuals", "boundary")
def studentized_residuals_counts_deleted_row(X: ArrayLike, y: ArrayLike) -> Array:
    """still counts the deleted row in the degrees of freedom"""
    external, (rows, terms) = inhouse.studentized_residuals(X, y), _shape(X)
    return external * float(np.sqrt((rows - terms) / (rows - terms - 1)))


@fault("cooks_distance", "boundary")
def cooks_distance_uncounted_intercept(X: ArrayLike, y: ArrayLike) -> Array:
    """divides by the number of features, without counting the intercept"""
    terms = _shape(X)[1]
    return inhouse.cooks_distance(X, y) * terms / (terms - 1)


@fault("cooks_distance", "formula")
def cooks_distance_lacks_a_square(X: ArrayLike, y: ArrayLike) -> Array:
    """divides by 1 − leverage instead of its square"""
    return inhouse.cooks_distance(X, y) * (1 - inhouse.leverage(X))


@fault("cooks_distance", "formula")
@quiet
def cooks_distance_external_variance(X: ArrayLike, y: ArrayLike) -> Array:
    """uses externally studentised residuals instead of internally studentised ones"""
    hat = inhouse.leverage(X)
    return inhouse.studentized_residuals(X, y) ** 2 * hat / (1 - hat) / _shape(X)[1]


@fault("standard_errors", "formula")
def standard_errors_divides_by_n(X: ArrayLike, y: ArrayLike) -> Array:
    """estimates the error variance as SSE/n instead of SSE/(n − p − 1)"""
    rows, terms = _shape(X)
    return inhouse.standard_errors(X, y) * float(np.sqrt(1 - terms / rows))


@fault("standard_errors", "formula")
def standard_errors_centred_intercept(X: ArrayLike, y: ArrayLike) -> Array:
    """gives the intercept the standard error σ/√n, which holds only for centred features"""
    X = matrix("X", X)
    return inhouse.standard_errors(X - X.mean(axis=0), y)
