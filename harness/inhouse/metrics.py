"""Errors and scores of predictions. Where a score is undefined, it is NaN or infinite."""

import math

import numpy as np
from numpy.typing import ArrayLike

from .numerics import quiet, root_mean_square, scaled_squares
from .validation import Array, integer, require_rows, require_same_length, vector


@quiet
def sse(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The sum of squared errors."""
    errors = _errors(y_true, y_pred)
    return float(errors.dot(errors))


@quiet
def mse(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The mean squared error."""
    errors = _errors(y_true, y_pred)
    return float(errors.dot(errors)) / len(errors)


@quiet
def rmse(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The root of the mean squared error."""
    return root_mean_square(_errors(y_true, y_pred))


@quiet
def mae(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The mean absolute error."""
    return _mean_magnitude(_errors(y_true, y_pred))


@quiet
def r2(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """1 − SSE/SST about the mean of `y_true`; NaN if `y_true` is constant."""
    y_true, y_pred = _pair(y_true, y_pred)
    unexplained, error_scale = scaled_squares(y_true - y_pred)
    variation, deviation_scale = scaled_squares(_deviations(y_true))
    if variation == 0:
        return math.nan
    rescale = deviation_scale / error_scale
    return 1 - unexplained / variation * rescale * rescale


@quiet
def correlation(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """Pearson's correlation; NaN if either argument is constant."""
    first, second = map(_deviations, _pair(y_true, y_pred))
    first_squares, first_scale = scaled_squares(first)
    second_squares, second_scale = scaled_squares(second)
    if first_squares == 0 or second_squares == 0:
        return math.nan
    first *= first_scale
    second *= second_scale
    cosine = float(first.dot(second)) / math.sqrt(first_squares * second_squares)
    return math.copysign(1, cosine) if abs(cosine) > 1 else cosine


@quiet
def mape(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The mean of |error| / |y_true|, as a fraction; not finite if `y_true` holds a 0."""
    y_true, y_pred = _pair(y_true, y_pred)
    ratios = y_true - y_pred
    ratios /= y_true
    return _mean_magnitude(ratios)


@quiet
def smape(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The mean of 2·|error| / (|y_true| + |y_pred|), from 0 to 2. A row of 0/0 counts as 0."""
    y_true, y_pred = _pair(y_true, y_pred)
    sizes = np.abs(y_true)
    sizes += np.abs(y_pred)
    ratios = y_true - y_pred
    np.divide(ratios, sizes, out=ratios, where=sizes > 0)
    return 2 * _mean_magnitude(ratios)


@quiet
def mase(y_true: ArrayLike, y_pred: ArrayLike, y_train: ArrayLike, period: int = 1) -> float:
    """The MAE over that of the seasonal naive forecast in `y_train`; NaN if the latter is 0."""
    errors = _errors(y_true, y_pred)
    y_train = vector("y_train", y_train)
    period = integer("period", period, 1)
    require_rows("y_train", y_train, period + 1, f"for period={period}")
    naive_error = _mean_magnitude(y_train[period:] - y_train[:-period])
    return _mean_magnitude(errors) / naive_error if naive_error else math.nan


def _pair(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[Array, Array]:
    y_true, y_pred = vector("y_true", y_true), vector("y_pred", y_pred)
    require_same_length("y_true", y_true, "y_pred", y_pred)
    return y_true, y_pred


def _errors(y_true: ArrayLike, y_pred: ArrayLike) -> Array:
    y_true, y_pred = _pair(y_true, y_pred)
    return y_true - y_pred


def _deviations(values: Array) -> Array:
    # Subtracting one of the values first removes any offset, and makes a constant exactly 0.
    deviations: Array = values - values[0]
    deviations -= deviations.sum() / len(values)
    return deviations


def _mean_magnitude(scratch: Array) -> float:
    """The mean absolute value. Overwrites its argument."""
    return float(np.abs(scratch, out=scratch).sum()) / len(scratch)
