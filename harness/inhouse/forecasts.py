"""Baseline forecasts. Each returns the next `horizon` values of the series `y`."""

import numpy as np
from numpy.typing import ArrayLike

from . import double_double as dd
from .numerics import quiet
from .validation import Array, integer, require_rows, vector


def naive(y: ArrayLike, horizon: int) -> Array:
    """Repeats the last value."""
    return np.full(integer("horizon", horizon, 1), vector("y", y)[-1])


@quiet
def mean_forecast(y: ArrayLike, horizon: int) -> Array:
    """Repeats the mean."""
    y = vector("y", y)
    mean = dd.quotient(dd.total((y, np.zeros(1))), len(y))
    return np.full(integer("horizon", horizon, 1), mean)


@quiet
def drift(y: ArrayLike, horizon: int) -> Array:
    """Extends the line through the first and last values."""
    y = vector("y", y)
    require_rows("y", y, 2, "to measure a drift")
    steps = np.arange(1, integer("horizon", horizon, 1) + 1, dtype=np.float64)
    return float(y[-1]) + steps * float(y[-1] - y[0]) / (len(y) - 1)


def seasonal_naive(y: ArrayLike, horizon: int, period: int) -> Array:
    """Repeats the last `period` values."""
    y = vector("y", y)
    period = integer("period", period, 1)
    require_rows("y", y, period, f"for period={period}")
    return y[-period:][np.arange(integer("horizon", horizon, 1)) % period]
