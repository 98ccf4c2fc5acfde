"""Errors and scores of predictions. Where a score is undefined, it is NaN or infinite."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from .numerics import quiet, root_mean_square, safely_in_range, scaled_squares
from .validation import Array, integer, require_rows, require_same_length, unscanned_vector, vector

# Few enough for a block of errors to stay in the processor's cache.
BLOCK_ROWS = 32768


@quiet
def sse(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The sum of squared errors."""
    return _total_loss(y_true, y_pred, _sum_of_squares)[0]


@quiet
def mse(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The mean squared error."""
    total, rows = _total_loss(y_true, y_pred, _sum_of_squares)
    return total / rows


@quiet
def rmse(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The root of the mean squared error."""
    total, rows = _total_loss(y_true, y_pred, _sum_of_squares)
    if safely_in_range(total):
        return math.sqrt(total / rows)
    return root_mean_square(np.subtract(*_pair(y_true, y_pred)))


@quiet
def mae(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The mean absolute error."""
    total, rows = _total_loss(y_true, y_pred, _sum_of_magnitudes)
    return total / rows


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
    return _sum_of_magnitudes(ratios) / len(ratios)


@quiet
def smape(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The mean of 2·|error| / (|y_true| + |y_pred|), from 0 to 2. A row of 0/0 counts as 0."""
    y_true, y_pred = _pair(y_true, y_pred)
    sizes = np.abs(y_true)
    sizes += np.abs(y_pred)
    ratios = y_true - y_pred
    np.divide(ratios, sizes, out=ratios, where=sizes > 0)
    return 2 * _sum_of_magnitudes(ratios) / len(ratios)


@quiet
def mase(y_true: ArrayLike, y_pred: ArrayLike, y_train: ArrayLike, period: int = 1) -> float:
    """The MAE over that of the seasonal naive forecast in `y_train`; NaN if the latter is 0."""
    error = mae(y_true, y_pred)
    y_train = vector("y_train", y_train)
    period = integer("period", period, 1)
    require_rows("y_train", y_train, period + 1, f"for period={period}")
    naive_error = mae(y_train[period:], y_train[:-period])
    return error / naive_error if naive_error else math.nan


def _pair(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[Array, Array]:
    y_true, y_pred = vector("y_true", y_true), vector("y_pred", y_pred)
    require_same_length("y_true", y_true, "y_pred", y_pred)
    return y_true, y_pred


def _total_loss(
    y_true: ArrayLike, y_pred: ArrayLike, loss: Callable[[Array], float]
) -> tuple[float, int]:
    """The loss summed over the errors, and their number, in one pass over the data."""
    y_true, y_pred = unscanned_vector("y_true", y_true), unscanned_vector("y_pred", y_pred)
    require_same_length("y_true", y_true, "y_pred", y_pred)
    total = 0.0
    for start in range(0, len(y_true), BLOCK_ROWS):
        block = slice(start, start + BLOCK_ROWS)
        total += loss(y_true[block] - y_pred[block])
    if not math.isfinite(total):
        # Any NaN or infinity reaches the total, so only now is it worth finding and refusing.
        _pair(y_true, y_pred)
    return total, len(y_true)


def _deviations(values: Array) -> Array:
    # Subtracting one of the values first removes any offset, and makes a constant exactly 0.
    deviations: Array = values - values[0]
    deviations -= deviations.sum() / len(values)
    return deviations


def _sum_of_squares(values: Array) -> float:
    return float(values.dot(values))


def _sum_of_magnitudes(scratch: Array) -> float:
    """Overwrites its argument."""
    return float(np.abs(scratch, out=scratch).sum())
