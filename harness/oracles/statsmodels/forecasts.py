"""Baseline forecasts, from statsmodels' autoregressive filter and its least squares."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from statsmodels.tsa.filters.filtertools import recursive_filter

from harness.oracles.remedies import Array, integer, vector
from harness.oracles.statsmodels.linear import line


def naive(y: ArrayLike, horizon: int) -> Array:
    return seasonal_naive(y, horizon, 1)


def seasonal_naive(y: ArrayLike, horizon: int, period: int) -> Array:
    """The autoregression y[t] = y[t − period], run on with no shocks.

    AutoReg and ARIMA forecast the same, but are slow and refuse the shortest series.
    """
    y, period = vector(y), integer("period", period, 1)
    if len(y) < period:
        raise ValueError(f"period={period} needs that many rows, but there are {len(y)}")
    shocks = np.zeros(integer("horizon", horizon, 1))
    coefficients = np.append(np.zeros(period - 1), 1.0)
    forecast: Array = recursive_filter(shocks, coefficients, init=y[::-1][:period])
    return np.atleast_1d(forecast)


def drift(y: ArrayLike, horizon: int) -> Array:
    """The line through the two ends. AutoReg's mean step would keep an old spike's rounding."""
    y = vector(y)
    if len(y) < 2:
        raise ValueError("a drift needs at least 2 rows")
    ahead = np.arange(1, integer("horizon", horizon, 1) + 1, dtype=np.float64)
    slope, _ = line([1.0, len(y)], y[[0, -1]])
    return float(y[-1]) + slope * ahead


ROLES: dict[str, Callable[..., Any]] = {
    "naive": naive,
    "seasonal_naive": seasonal_naive,
    "drift": drift,
}
