import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view

from .arrays import Centring, aligned, average, centred, flat, require, table


class Scaler:
    def fit(self, X):
        X = table(X)
        self._centring = Centring(X)
        self._scale = np.where(np.ptp(X, axis=0) == 0, 1.0, self._centring.remove(X).std(axis=0))
        return self

    def transform(self, X):
        return self._centring.remove(table(X)) / self._scale

    def inverse_transform(self, X):
        X = table(X)
        require(X.shape[1:] == self._scale.shape, "as many columns as were fitted")
        return self._centring.restore(X * self._scale)


def lags(y, n_lags):
    require(n_lags >= 1, "at least one lag")
    series = pd.Series(flat(y))
    return pd.DataFrame({f"lag_{lag}": series.shift(lag) for lag in range(1, n_lags + 1)})


def _windows(y, window):
    """One column for each row's window. pandas' own running sums remember old spikes."""
    require(window >= 1, "a window of at least 1")
    return sliding_window_view(np.pad(flat(y), (window - 1, 0), constant_values=np.nan), window).T


def rolling_mean(y, window):
    return pd.Series(average(_windows(y, window)))


def rolling_std(y, window):
    squares = np.square(centred(_windows(y, window))).sum(axis=0)
    return pd.Series(np.sqrt(squares / (window - 1 or np.nan)))


def forecast_frame(X, y, horizon):
    X, y = aligned(table(X), flat(y))
    require(horizon >= 1, "a horizon of at least 1")
    known, pending = np.split(X, [-horizon])
    return known, y[horizon:], pending
