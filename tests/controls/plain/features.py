import math

from .lists import at_least, columns_of, deviations, finite, matrix, mean, norm, vector


class Scaler:
    def fit(self, X):
        self._columns = []
        for column in columns_of(finite(matrix(X))):
            centre = mean(column)
            remainder = mean([value - centre for value in column])
            spread = norm(deviations(column)) / math.sqrt(len(column))
            self._columns.append((centre, remainder, spread))

    def transform(self, X):
        return [
            [
                (value - centre - remainder) / spread if spread else 0.0
                for value, (centre, remainder, spread) in zip(row, self._columns, strict=True)
            ]
            for row in matrix(X)
        ]


def lags(y, n_lags):
    at_least(1, n_lags=n_lags)
    series = vector(y)
    return [
        [series[t - lag] if lag <= t else math.nan for lag in range(1, n_lags + 1)]
        for t in range(len(series))
    ]


def _rolling(statistic, y, window):
    at_least(1, window=window)
    series = vector(y)
    return [
        statistic(series[stop - window : stop]) if stop >= window else math.nan
        for stop in range(1, len(series) + 1)
    ]


def rolling_mean(y, window):
    return _rolling(mean, y, window)


def rolling_std(y, window):
    at_least(2, window=window)
    return _rolling(lambda values: norm(deviations(values)) / math.sqrt(window - 1), y, window)


def forecast_frame(X, y, horizon):
    rows, targets = matrix(X), vector(y)
    if len(rows) != len(targets):
        raise ValueError("X and y differ in length")
    at_least(1, horizon=horizon)
    cut = max(0, len(rows) - horizon)
    return rows[:cut], targets[horizon:], rows[cut:]
