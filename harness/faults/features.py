"""Faults in scaling, lags, rolling windows and forecast frames."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from harness import inhouse
from harness.inhouse.numerics import quiet
from harness.inhouse.validation import Array, matrix, vector

from .common import LARGE_BATCH, batches, truncated_like
from .registry import Call, carried, fault

Frame = tuple[Array, Array, Array]


def _series(y: ArrayLike) -> Array:
    return vector("y", y, allow_nan=True)


@fault("scaler", "form")
class ScalerKeepsIntegerType(inhouse.Scaler):
    """truncates the z-scores to integers when X is of integers"""

    def transform(self, X: ArrayLike) -> Array:
        return truncated_like(super().transform(X), X)


@fault("scaler", "degenerate")
class ScalerInexactConstant(inhouse.Scaler):
    """divides a constant column by the rounding error of its mean"""

    def fit(self, X: ArrayLike) -> Self:
        X = matrix("X", X)
        super().fit(X)
        missed = (np.ptp(X, axis=0) == 0) & (X.std(axis=0) > 0)
        self.mean_[missed], self.scale_[missed] = X.mean(axis=0)[missed], X.std(axis=0)[missed]
        return self


@fault("scaler", "numerical")
class ScalerOnePassSums(inhouse.Scaler):
    """takes the variance as mean(x²) − mean(x)², which cancels far from zero"""

    def fit(self, X: ArrayLike) -> Self:
        X = matrix("X", X)
        super().fit(X)
        variances = np.mean(X**2, axis=0) - self.mean_**2
        self.scale_ = np.sqrt(np.where(variances > 0, variances, 1))
        return self


@fault("scaler", "look-ahead")
class ScalerRefitsOnTransform(inhouse.Scaler):
    """standardises new rows by their own mean and spread instead of the fitted ones"""

    def transform(self, X: ArrayLike) -> Array:
        return inhouse.Scaler().fit(X).transform(X)


@fault("scaler", "formula")
class ScalerInverseInWrongOrder(inhouse.Scaler):
    """adds the mean before multiplying by the spread in `inverse_transform`"""

    def inverse_transform(self, X: ArrayLike) -> Array:
        return (matrix("X", X, columns=len(self.mean_)) + self.mean_) * self.scale_


@fault("lags", "look-ahead")
def lags_include_present_row(y: ArrayLike, n_lags: int) -> Array:
    """counts delays from 0, so that the first column is the series itself"""
    return np.column_stack([_series(y), inhouse.lags(y, n_lags)[:, :-1]])


@fault("lags", "look-ahead")
def lags_wrap_around(y: ArrayLike, n_lags: int) -> Array:
    """fills the warm-up with values from the end of the series"""
    return np.column_stack([np.roll(_series(y), delay + 1) for delay in range(n_lags)])


@carried("look-ahead", "rolling_mean", "rolling_std")
def centred_window(correct: Call, y: ArrayLike, window: int) -> Array:
    """centres the window on each row instead of ending it there"""
    ahead = (window - 1) // 2
    return np.append(correct(y, window), np.full(ahead, np.nan))[ahead:]


@fault("rolling_mean", "look-ahead")
def rolling_mean_warm_up_from_whole_series(y: ArrayLike, window: int) -> Array:
    """fills the warm-up with the mean of the whole series"""
    means = inhouse.rolling_mean(y, window)
    means[: window - 1] = _series(y).mean()
    return means


@fault("rolling_mean", "numerical")
def rolling_mean_running_sum(y: ArrayLike, window: int) -> Array:
    """subtracts running totals, which keep the rounding error of rows that left the window"""
    means = inhouse.rolling_mean(y, window)
    totals = np.append(0, np.nancumsum(_series(y)))
    known = np.flatnonzero(~np.isnan(means))
    means[known] = (totals[known + 1] - totals[known + 1 - window]) / window
    return means


@fault("rolling_mean", "degenerate")
def rolling_mean_nan_never_leaves(y: ArrayLike, window: int) -> Array:
    """gives NaN for every row after a NaN, even once it has left the window"""
    return np.where(np.isnan(_series(y)).cumsum() > 0, np.nan, inhouse.rolling_mean(y, window))


@fault("rolling_std", "formula")
def rolling_std_divides_by_window(y: ArrayLike, window: int) -> Array:
    """uses ddof 0 instead of ddof 1"""
    return inhouse.rolling_std(y, window) * float(np.sqrt(1 - 1 / window))


@fault("rolling_std", "numerical")
@quiet
def rolling_std_one_pass_sums(y: ArrayLike, window: int) -> Array:
    """takes the variance from mean(y²) − mean(y)², which cancels far from zero"""
    variances = inhouse.rolling_mean(_series(y) ** 2, window) - inhouse.rolling_mean(y, window) ** 2
    return np.asarray(np.sqrt(np.maximum(variances, 0) * window / (window - 1 or np.nan)))


@fault("rolling_std", "aggregation")
def rolling_std_restarts_each_batch(y: ArrayLike, window: int) -> Array:
    """warms up again after every 1,024 rows"""
    parts = batches(_series(y), LARGE_BATCH)
    return np.concatenate([inhouse.rolling_std(part, window) for part in parts])


@fault("forecast_frame", "boundary")
def forecast_frame_cuts_shortened_table(X: ArrayLike, y: ArrayLike, horizon: int) -> Frame:
    """takes the rows to predict from the end of the training rows instead of the whole table"""
    rows, labels, _ = inhouse.forecast_frame(X, y, horizon)
    return rows, labels, rows[-horizon:].copy()


@fault("forecast_frame", "look-ahead")
def forecast_frame_unshifted_labels(X: ArrayLike, y: ArrayLike, horizon: int) -> Frame:
    """labels each training row with its own target instead of a later one"""
    rows, _, pending = inhouse.forecast_frame(X, y, horizon)
    return rows, _series(y)[:-horizon].copy(), pending


@fault("forecast_frame", "option")
def forecast_frame_labels_one_step_ahead(X: ArrayLike, y: ArrayLike, horizon: int) -> Frame:
    """labels each training row with the next target, whatever the horizon"""
    rows, _, pending = inhouse.forecast_frame(X, y, horizon)
    return rows, _series(y)[1 : len(rows) + 1].copy(), pending


@carried("boundary", "rolling_mean", "rolling_std")
def partial_windows(correct: Call, y: ArrayLike, window: int) -> Array:
    """fills the warm-up from the rows so far, as pandas does with min_periods=1"""
    series, result = vector("y", y, allow_nan=True), correct(y, window)
    for rows in range(1, min(window, len(series) + 1)):
        result[rows - 1] = correct(series[:rows], rows)[-1]
    return np.asarray(result)
