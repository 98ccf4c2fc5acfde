"""Forecasts, features and evaluation loops, from their definitions."""

from typing import Any

import numpy as np

from harness.oracles.exact.metrics import mse
from harness.oracles.exact.rational import exact, mean, root, rounded, same_length
from harness.oracles.open_answer import Open, Undefined, undefined, unjudged

_CONSTANT = "a column is constant"
_TOO_SHORT = "the series is too short"


def naive(y: Any, horizon: int) -> Any:
    return seasonal_naive(y, horizon, 1)


def seasonal_naive(y: Any, horizon: int, period: int) -> Any:
    rows = [len(y) - period + step % period for step in range(horizon)]
    values = np.array([y[row] if row >= 0 else np.nan for row in rows], dtype=float)
    return undefined(_TOO_SHORT, values) if period > len(y) else values


def mean_forecast(y: Any, horizon: int) -> Any:
    return rounded([mean(exact(y))] * horizon)


def drift(y: Any, horizon: int) -> Any:
    if len(y) < 2:
        raise Undefined(_TOO_SHORT)
    first, last = exact([y[0], y[-1]])
    return rounded([last + (last - first) * h / (len(y) - 1) for h in range(1, horizon + 1)])


def lags(y: Any, n_lags: int) -> Any:
    source = np.arange(len(y))[:, None] - np.arange(1, n_lags + 1)
    values = np.where(source >= 0, np.asarray(y, dtype=float)[np.maximum(source, 0)], np.nan)
    return Open(values, lambda got: values, _TOO_SHORT) if n_lags >= len(y) else values


def _rolling(y: Any, window: int, statistic: Any) -> Any:
    """`statistic` gets a window's sum and its sum of squares. Exact running totals lose nothing."""
    is_gap = ~np.isfinite(y)
    values = exact(np.where(is_gap, 0, y))
    gaps, sums, squares = (np.cumsum([0, *terms]) for terms in (is_gap, values, values**2))
    answer = np.full(len(y), np.nan)
    for end in range(window, len(y) + 1):
        start = end - window
        if gaps[end] == gaps[start]:
            answer[end - 1] = statistic(sums[end] - sums[start], squares[end] - squares[start])
    if window > len(y):
        return undefined(_TOO_SHORT, answer)
    # The definition says what a NaN does, so here it is no ground for refusing.
    return Open(answer, lambda got: answer) if is_gap.any() else answer


def rolling_mean(y: Any, window: int) -> Any:
    return _rolling(y, window, lambda total, squares: total / window)


def rolling_std(y: Any, window: int) -> Any:
    if window < 2:
        raise Undefined("one value has no sample standard deviation")
    return _rolling(
        y, window, lambda total, squares: root((squares - total**2 / window) / (window - 1))
    )


def forecast_frame(X: Any, y: Any, horizon: int) -> Any:
    same_length(X, y)
    frame = X[:-horizon], y[horizon:], X[-horizon:]
    return tuple(undefined(_TOO_SHORT, part) for part in frame) if horizon >= len(y) else frame


class Scaler:
    ddof = 0

    def fit(self, X: Any) -> None:
        self._X = X
        if len(X) <= self.ddof:
            raise Undefined("one row has no sample standard deviation")
        values = exact(X, allow_nan=True)
        self._means = mean(values)
        variances = ((values - self._means) ** 2).sum(axis=0) / (len(X) - self.ddof)
        self._is_constant = variances == 0
        self._spreads = np.array([root(v) if v else 1 for v in variances], dtype=object)

    def transform(self, X: Any) -> Any:
        scores = rounded((exact(X, allow_nan=True) - self._means) / self._spreads)
        if not self._is_constant.any():
            return scores
        if np.array_equal(X, self._X):
            return Open(scores, lambda got: scores, _CONSTANT)
        return unjudged(_CONSTANT, scores, self._is_constant)

    def inverse_transform(self, X: Any) -> Any:
        scores = exact(X.usual if isinstance(X, Open) else X, allow_nan=True)
        values = rounded(scores * self._spreads + self._means)
        # Where a constant column has another score than 0, its spread could be 0 or 1.
        is_open = self._is_constant & (scores != 0)
        return unjudged(_CONSTANT, values, is_open) if is_open.any() else values


class SampleScaler(Scaler):
    ddof = 1


def cross_validate(make_model: Any, X: Any, y: Any, splits: Any) -> Any:
    same_length(X, y)
    errors = []
    for train, test in splits:
        if not len(train) or not len(test):
            raise Undefined("a split has no training rows or no test rows")
        model = make_model()
        model.fit(X[train], y[train])
        predicted = model.predict(X[test])
        errors.append(np.nan if np.isnan(y[test] + predicted).any() else mse(y[test], predicted))
    return np.array(errors)


def backtest(forecast: Any, y: Any, initial: int, horizon: int) -> Any:
    origins = range(initial, len(y) - horizon + 1)
    if not origins:
        return undefined(_TOO_SHORT, np.empty((0, horizon)))
    return np.array([forecast(y[:origin], horizon) for origin in origins])


_FUNCTIONS = (naive, seasonal_naive, mean_forecast, drift, lags, rolling_mean, rolling_std)
ROLES: dict[str, Any] = {
    **{call.__name__: call for call in (*_FUNCTIONS, forecast_frame, cross_validate, backtest)},
    "scaler": Scaler,
    "scaler/ddof1": SampleScaler,
}
