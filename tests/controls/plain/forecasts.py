from .lists import at_least, mean, vector


def naive(y, horizon):
    return seasonal_naive(y, horizon, 1)


def mean_forecast(y, horizon):
    at_least(1, horizon=horizon)
    return [mean(vector(y))] * horizon


def drift(y, horizon):
    at_least(1, horizon=horizon)
    history = vector(y)
    at_least(2, rows=len(history))
    slope = (history[-1] - history[0]) / (len(history) - 1)
    return [history[-1] + slope * step for step in range(1, horizon + 1)]


def seasonal_naive(y, horizon, period):
    at_least(1, horizon=horizon, period=period)
    series = vector(y)
    at_least(period, rows=len(series))
    for _ in range(horizon):
        series.append(series[-period])
    return series[-horizon:]
