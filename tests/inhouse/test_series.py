"""Forecasts, backtests and features of a series."""

import numpy as np
import pytest

from harness import inhouse

from .rational import assert_close, exact

NAN = np.nan


def test_forecasts():
    assert_close(inhouse.naive([1, 2, 6], 2), [6, 6])
    assert_close(inhouse.mean_forecast([1, 2, 6], 2), [3, 3])
    assert_close(inhouse.mean_forecast([1e17, 3, -1e17], 1), [1])
    assert inhouse.mean_forecast([0.1] * 3, 1) == 0.1
    assert_close(inhouse.drift([1, 2, 6], 2), [8.5, 11])
    assert_close(inhouse.seasonal_naive([9, 1, 2], 3, 2), [1, 2, 1])


def test_backtest_uses_every_origin_that_fits():
    assert_close(inhouse.backtest(inhouse.naive, range(6), 2, 2), [[1, 1], [2, 2], [3, 3]])


def test_a_forecast_can_neither_change_the_series_nor_reach_its_future():
    def vandal(history, horizon):
        assert history.base is None
        total = history.sum()
        history[:] = 0
        return [total]

    assert_close(inhouse.backtest(vandal, np.arange(1.0, 5), 1, 1), [[1], [3], [6]])


def test_lags():
    expected = [[NAN] * 4, [1, NAN, NAN, NAN], [NAN, 1, NAN, NAN]]
    assert_close(inhouse.lags([1, NAN, 3], 4), expected)


def test_forecast_frame():
    X, y, future = inhouse.forecast_frame([[1], [NAN], [3], [4]], [5, 6, 7, 8], 1)
    assert_close(X, [[1], [NAN], [3]])
    assert_close(y, [6, 7, 8])
    assert_close(future, [[4]])


@pytest.mark.parametrize("offset", [0, 1e9])
@pytest.mark.parametrize("window", [2, 3, 7, 8, 21, 40])
def test_rolling_windows_forget_an_old_spike(window, offset):
    y = offset + np.random.default_rng(0).normal(size=40)
    y[3] = 1e15
    windows = exact(np.lib.stride_tricks.sliding_window_view(y, window))
    means = windows.sum(axis=1) / window
    variances = ((windows - means[:, None]) ** 2).sum(axis=1) / (window - 1)
    warm_up = [NAN] * (window - 1)
    assert_close(inhouse.rolling_mean(y, window), np.r_[warm_up, means], rtol=3e-16)
    assert_close(inhouse.rolling_std(y, window) ** 2, np.r_[warm_up, variances], rtol=1e-14)


def test_a_nan_affects_only_the_windows_that_hold_it():
    y = [0.1, 0.1, 0.1, NAN, 0.1, 0.1, 0.1]
    assert_close(inhouse.rolling_mean(y, 3), [NAN, NAN, 0.1, NAN, NAN, NAN, 0.1], rtol=0)
    assert_close(inhouse.rolling_std(y, 3), [NAN, NAN, 0, NAN, NAN, NAN, 0])


def test_windows_of_one_row_and_of_too_many():
    assert_close(inhouse.rolling_mean([1, 2], 1), [1, 2])
    assert_close(inhouse.rolling_std([1, 2], 1), [NAN, NAN])
    assert_close(inhouse.rolling_mean([1, 2], 3), [NAN, NAN])
    assert_close(inhouse.rolling_std([1, 2], 3), [NAN, NAN])
