"""Mistakes in handling a function's input, which do not depend on what it computes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from harness.inhouse.validation import Array, vector

from .common import is_series, single_precision, truncated_like
from .registry import Call, carried


@carried("numerical", "rmse", "standard_errors")
def rounds_to_float32(correct: Call, first: ArrayLike, second: ArrayLike) -> Any:
    """rounds its data to float32"""
    return correct(single_precision(first), single_precision(second))


@carried("degenerate", "rmse", "line")
def cuts_unequal_lengths(correct: Call, first: ArrayLike, second: ArrayLike) -> Any:
    """cuts the longer argument to the length of the shorter"""
    first, second = np.asarray(first), np.asarray(second)
    return correct(first[: len(second)], second[: len(first)])


@carried("degenerate", "mae", "smape")
def drops_nan_rows(correct: Call, first: ArrayLike, second: ArrayLike) -> Any:
    """leaves out the rows that hold a NaN"""
    first, second = (
        vector("y_true", first, allow_nan=True),
        vector("y_pred", second, allow_nan=True),
    )
    if len(first) != len(second):
        return correct(first, second)
    known = ~np.isnan(first + second)
    return correct(first[known], second[known])


@carried("form", "mae", "correlation")
def aligns_by_label(correct: Call, first: Any, second: Any) -> Any:
    """pairs the rows of two Series by their index labels, not their positions"""
    if is_series(first) and is_series(second):
        first, second = first.align(second, join="inner")
    return correct(first, second)


@carried("form", "mean_forecast", "drift")
def keeps_integer_type(correct: Call, y: ArrayLike, horizon: int) -> Array:
    """truncates its result to integers when the series is of integers"""
    return truncated_like(correct(y, horizon), y)


@carried("look-ahead", "lags", "rolling_mean")
def back_fills_gaps(correct: Call, y: ArrayLike, size: int) -> Any:
    """fills each NaN in the series with the next known value"""
    filled = vector("y", y, allow_nan=True).copy()
    for gap in np.flatnonzero(np.isnan(filled[:-1]))[::-1]:
        filled[gap] = filled[gap + 1]
    return correct(filled, size)
