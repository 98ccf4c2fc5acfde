import numpy as np

from .arrays import average, flat, require


def _steps(horizon):
    require(horizon >= 1, "a horizon of at least 1")
    return np.arange(1, horizon + 1)


def naive(y, horizon):
    return np.full(_steps(horizon).shape, flat(y)[-1])


def mean_forecast(y, horizon):
    return np.full(_steps(horizon).shape, average(flat(y)))


def drift(y, horizon):
    y = flat(y)
    elapsed = y.size - 1 or np.nan
    return y[-1] + _steps(horizon) / elapsed * (y[-1] - y[0])


def seasonal_naive(y, horizon, period):
    require(period >= 1, "a period of at least 1")
    season = np.concatenate([np.full(period, np.nan), flat(y)])[-period:]
    return season.take(_steps(horizon) - 1, mode="wrap")
