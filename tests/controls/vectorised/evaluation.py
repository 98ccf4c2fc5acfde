import numpy as np
import pandas as pd

from .arrays import aligned, flat, require, table
from .metrics import mse


def cross_validate(make_model, X, y, splits):
    X, y = aligned(table(X), flat(y))

    def score(train, test):
        model = make_model()
        model.fit(X.take(train, axis=0), y.take(train))
        return mse(y.take(test), np.ravel(model.predict(X.take(test, axis=0))))

    return pd.Series([score(train, test) for train, test in splits], name="mse", dtype=float)


def backtest(forecast, y, initial, horizon):
    y = flat(y)
    require(initial >= 1 and horizon >= 1, "a history and a horizon")
    origins = np.arange(initial, y.size - horizon + 1)
    forecasts = [flat(forecast(y[:origin].copy(), horizon)) for origin in origins]
    return np.reshape(forecasts, (origins.size, horizon))
