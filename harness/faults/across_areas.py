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


@carried("state", "mse", "rmse", "mae", "r2", "correlation", "mape", "smape", "mase", "line")
def centres_input_in_place(correct: Call, first: Any, second: Any, *others: Any) -> Any:
    """leaves the caller's second argument centred"""
    result = correct(first, second, *others)
    _centre(second)
    return result


@carried("state", "leverage", "studentized_residuals", "standard_errors", "forecast_frame")
def centres_features_in_place(correct: Call, X: Any, *others: Any) -> Any:
    """leaves the caller's X centred"""
    result = correct(np.array(X), *others)
    _centre(X)
    return result


@carried("state", "cross_validate")
def centres_target_in_place(correct: Call, make_model: Any, X: Any, y: Any, splits: Any) -> Any:
    """leaves the caller's y centred"""
    result = correct(make_model, X, y, splits)
    _centre(y)
    return result


_last_seen: dict[Call, tuple[Any, Any]] = {}


def _as_first_seen(correct: Call, y: Any) -> Any:
    if _last_seen.get(correct, (None,))[0] is not y:
        _last_seen[correct] = y, np.array(y)
    return _last_seen[correct][1]


@carried("state", "naive", "mean_forecast", "drift", "seasonal_naive")
def caches_its_history(correct: Call, y: Any, *counts: int) -> Any:
    """keeps a copy of the last array that it saw, and misses changes made to it in place"""
    return correct(_as_first_seen(correct, y), *counts)


@carried("state", "backtest")
def caches_its_series(correct: Call, forecast: Any, y: Any, *counts: int) -> Any:
    """keeps a copy of the last array that it saw, and misses changes made to it in place"""
    return correct(forecast, _as_first_seen(correct, y), *counts)


_buffers: dict[Call, Array] = {}


@carried("state", "lags", "rolling_mean", "rolling_std")
def reuses_its_output(correct: Call, y: Any, size: int) -> Array:
    """returns the same array from every call of one shape, so a later call overwrites a result"""
    result = correct(y, size)
    if correct not in _buffers or _buffers[correct].shape != result.shape:
        _buffers[correct] = result
    _buffers[correct][...] = result
    return _buffers[correct]


def _centre(values: Any) -> None:
    if isinstance(values, np.ndarray) and values.dtype == float and values.flags.writeable:
        values -= values.mean(axis=0)
