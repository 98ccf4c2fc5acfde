"""Faults in baseline forecasts."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from harness import inhouse
from harness.inhouse.validation import Array, vector

from .common import SMALL_BATCH, is_series
from .registry import fault


@fault("naive", "boundary")
def naive_one_row_stale(y: ArrayLike, horizon: int) -> Array:
    """repeats the last value but one"""
    return inhouse.naive(vector("y", y)[-2:][:1], horizon)


@fault("naive", "option")
def naive_replays_last_values(y: ArrayLike, horizon: int) -> Array:
    """replays the last `horizon` values instead of repeating the last one"""
    return inhouse.seasonal_naive(y, horizon, min(horizon, np.size(y)))


@fault("naive", "form")
def naive_last_by_label(y: Any, horizon: int) -> Array:
    """takes the row of a Series with the highest index label as the last"""
    return inhouse.naive(y.sort_index() if is_series(y) else y, horizon)


@fault("mean_forecast", "formula")
def mean_forecast_median(y: ArrayLike, horizon: int) -> Array:
    """repeats the median instead of the mean"""
    return inhouse.naive([np.median(vector("y", y))], horizon)


@fault("mean_forecast", "degenerate")
def mean_forecast_nan_counts_as_zero(y: ArrayLike, horizon: int) -> Array:
    """counts each NaN as 0"""
    return inhouse.mean_forecast(np.nan_to_num(vector("y", y, allow_nan=True)), horizon)


@fault("mean_forecast", "aggregation")
def mean_forecast_last_batch_only(y: ArrayLike, horizon: int) -> Array:
    """averages only the last 256 values"""
    return inhouse.mean_forecast(vector("y", y)[-SMALL_BATCH:], horizon)


@fault("drift", "formula")
def drift_divides_by_n(y: ArrayLike, horizon: int) -> Array:
    """spreads the total change over n steps instead of n − 1"""
    y = vector("y", y)
    return inhouse.drift(np.append(y[0], y), horizon)


@fault("drift", "boundary")
def drift_starts_at_step_zero(y: ArrayLike, horizon: int) -> Array:
    """counts its steps from 0, so that the first forecast is the last value"""
    return np.append(inhouse.naive(y, 1), inhouse.drift(y, horizon)[:-1])


@fault("seasonal_naive", "boundary")
def seasonal_naive_short_history(y: ArrayLike, horizon: int, period: int) -> Array:
    """starts the season at the first value when the history is shorter than a season"""
    y = vector("y", y)
    return np.resize(np.append(y[-period:], np.full(period, np.nan))[:period], horizon)


@fault("seasonal_naive", "boundary")
def seasonal_naive_drops_partial_season(y: ArrayLike, horizon: int, period: int) -> Array:
    """repeats the last whole season counted from the first row, ignoring the rows after it"""
    y = vector("y", y)
    return inhouse.seasonal_naive(y[: len(y) - len(y) % period], horizon, period)


@fault("seasonal_naive", "option")
def seasonal_naive_flat_after_one_season(y: ArrayLike, horizon: int, period: int) -> Array:
    """repeats the last value once the horizon passes one season"""
    return inhouse.seasonal_naive(y, period, period)[np.minimum(np.arange(horizon), period - 1)]
