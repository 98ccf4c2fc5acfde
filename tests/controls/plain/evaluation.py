from .lists import at_least, matrix, vector
from .metrics import mse


def cross_validate(make_model, X, y, splits):
    rows, targets = matrix(X), vector(y)
    if len(rows) != len(targets):
        raise ValueError("X and y differ in length")
    scores = []
    for train, test in splits:
        model = make_model()
        model.fit([list(rows[i]) for i in train], [targets[i] for i in train])
        predicted = model.predict([list(rows[i]) for i in test])
        scores.append(mse([targets[i] for i in test], predicted))
    return scores


def backtest(forecast, y, initial, horizon):
    series = vector(y)
    at_least(1, initial=initial, horizon=horizon)
    at_least(initial + horizon, rows=len(series))
    origins = range(initial, len(series) - horizon + 1)
    return [vector(forecast(series[:origin], horizon)) for origin in origins]
