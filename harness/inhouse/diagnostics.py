"""Influence and uncertainty in an OLS fit with an intercept."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import double_double as dd
from .designs import LinearDesign
from .least_squares import Solution, blocks, solve
from .numerics import EPS, quiet, root_mean_square, row_norms
from .validation import Array, features_and_target, matrix, require_rows

# A subtraction that leaves less than this share of its operands has lost too many digits.
CANCELLATION = 1 / 64
# Residuals below this share of the fit are the double-double arithmetic's own error.
PERFECT_FIT = EPS / 2**20


@quiet
def leverage(X: ArrayLike) -> Array:
    """The diagonal of the hat matrix."""
    X = matrix("X", X)
    design = LinearDesign(X, np.zeros(len(X)))
    return np.minimum(_variances(design, _require_full_rank(solve(design))), 1)


@quiet
def standard_errors(X: ArrayLike, y: ArrayLike) -> Array:
    """The standard errors of the coefficients, the intercept's first."""
    X, y = features_and_target(X, y)
    require_rows("X", X, X.shape[1] + 2, "to estimate the error variance")
    design = LinearDesign(X, y)
    solution = _require_full_rank(solve(design, refine=True))
    sigma = _sigma(_residuals(design, solution), solution)
    return sigma * row_norms(design.conversion()[:, :-1] @ solution.root)


@quiet
def studentized_residuals(X: ArrayLike, y: ArrayLike) -> Array:
    """Each residual over its standard error, with σ estimated from the other rows.

    NaN for a row of leverage 1, and for every row of a perfect fit.
    """
    X, y = features_and_target(X, y)
    require_rows("X", X, X.shape[1] + 3, "to estimate the error variance without each row")
    influence = _influence(X, y)
    spreads: Array = influence.sigmas_without * np.sqrt(influence.complements)
    return influence.residuals / spreads


@quiet
def cooks_distance(X: ArrayLike, y: ArrayLike) -> Array:
    """How far the fit moves without each row.

    NaN for a row of leverage 1, and for every row of a perfect fit.
    """
    X, y = features_and_target(X, y)
    require_rows("X", X, X.shape[1] + 2, "to estimate the error variance")
    influence = _influence(X, y)
    misses = influence.residuals / (influence.sigma * influence.complements)
    distances: Array = influence.leverages * misses**2 / (X.shape[1] + 1)
    return distances


class _Influence(NamedTuple):
    residuals: Array
    leverages: Array
    complements: Array  # 1 − leverage
    sigma: float
    sigmas_without: Array  # σ from the fit that leaves out each row


def _influence(X: Array, y: Array) -> _Influence:
    design = LinearDesign(X, y)
    solution = _require_full_rank(solve(design, refine=True))
    residuals, leverages = _residuals(design, solution), _variances(design, solution)
    complements = 1 - leverages
    sigma = _sigma(residuals, solution)
    freedom = len(y) - len(solution.root)
    sse_shares_left = 1 - (residuals / sigma) ** 2 / (freedom * complements)
    sigmas_without = sigma * np.sqrt(sse_shares_left * freedom / (freedom - 1))

    # The closed forms cancel for just the rows of most interest, so refit without those few.
    for row in np.flatnonzero((complements < CANCELLATION) | (sse_shares_left < CANCELLATION)):
        others = LinearDesign(np.delete(X, row, axis=0), np.delete(y, row))
        refit = solve(others, refine=True)
        if not refit.full_rank:
            complements[row] = np.nan
            continue
        left_out = others.on_rows(X[row, None], y[row, None])
        complements[row] = 1 / (1 + _variances(left_out, refit)[0])
        residuals[row] = _residuals(left_out, refit)[0] * complements[row]
        sigmas_without[row] = _sigma(_residuals(others, refit), refit)
    return _Influence(residuals, leverages, complements, sigma, sigmas_without)


def _require_full_rank(solution: Solution) -> Solution:
    if not solution.full_rank:
        terms, rank = solution.root.shape
        raise ValueError(
            f"X must have full rank, but with the intercept its {terms} columns have rank {rank}"
        )
    return solution


def _variances(design: LinearDesign, solution: Solution) -> Array:
    """The variance of each row's fitted value, over σ². For a training row, its leverage."""
    coordinates = solution.root.T @ design.table(slice(None))[:-1]
    variances: Array = (coordinates * coordinates).sum(axis=0)
    return variances


def _residuals(design: LinearDesign, solution: Solution) -> Array:
    residuals, magnitude = np.empty(design.rows), 0.0
    for rows in blocks(design):
        high, low = design.exact_table(rows)
        residuals[rows] = -dd.dot((high.T, low.T), solution.weights)
        magnitude = max(magnitude, (np.abs(solution.weights[0]) @ np.abs(high)).max())
    if np.abs(residuals).max() <= PERFECT_FIT * magnitude:
        residuals[:] = 0
    return residuals


def _sigma(residuals: Array, solution: Solution) -> float:
    freedom = len(residuals) - len(solution.root)
    return (
        root_mean_square(residuals) * math.sqrt(len(residuals) / freedom) if freedom else math.nan
    )
