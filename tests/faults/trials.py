"""Exercises any implementation of a role, with no help from the specs."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from harness import inhouse


@dataclass(frozen=True)
class Data:
    X: object
    y: object
    other: object


def _draw(rows=23):
    rng = np.random.default_rng(rows)
    X = rng.normal(size=(rows, 3))
    return X, X @ [1, -2, 3] + rng.normal(size=rows), 1 - 3 * X[:, 2]


def _with(values, row, value):
    values[row] = value
    return values


SITUATIONS = {
    "ordinary": _draw,
    "mirrored": lambda: [-part for part in _draw()],
    "large": lambda: _draw(1100),
    "offset": lambda: [part + 1e8 for part in _draw()],
    "offset features": lambda: (_draw()[0] + 1e8, *_draw()[1:]),
    "mild offset": lambda: [part + 1e5 for part in _draw()],
    "integers": lambda: [(10 * part).astype(int) for part in _draw(30)],
    "tiny": lambda: [part * 1e-8 for part in _draw()],
    "mixed scales": lambda: (_draw()[0] * [1e-5, 1, 1e5], *_draw()[1:]),
    "spike": lambda: [_with(part, 0, 1e17) for part in _draw()],
    "unsigned": lambda: [(8 * part + 120).astype(np.uint8) for part in _draw()],
    "column": lambda: (_draw()[0], _draw()[1][:, None], _draw()[2]),
    "labels": lambda: (_draw()[0], pd.Series(_draw()[1], range(23)[::-1]), pd.Series(_draw()[2])),
    "constant": lambda: (np.full((3, 3), 0.1), np.full(3, 0.1), np.full(3, 0.2)),
    "zero": lambda: [_with(part, 4, 0) for part in _draw()],
    "gap": lambda: (_draw()[0], _with(_draw()[1], 4, np.nan), _draw()[2]),
    "unequal": lambda: (*_draw()[:2], _draw()[2][:-1]),
}

MODELS = {
    "ols": [{}, {"fit_intercept": False}],
    "ridge": [{"alpha": 3.0}],
    "polynomial": [{"degree": 2}, {"degree": 5}],
    "knn": [{}, {"weights": "distance"}],
}
SPLITTERS = {
    "holdout": [{"shuffle": False}, {"random_state": 0}, {"random_state": 1}],
    "kfold": [{}, {"shuffle": True, "random_state": 0}, {"shuffle": True, "random_state": 1}],
    "leave_one_out": [{}],
    "roll_forward": [{}, {"gap": 2, "max_train_size": 4}],
    "purged_kfold": [{"label_span": 2, "embargo": 2}],
}


def _models(role, build, data):
    X = data.X[:, :1] if role == "polynomial" else data.X
    for options in MODELS[role]:
        model = build(**options).fit(X, data.y)
        yield model.predict(X[-9:])
        yield model.predict(X[-9:] * 1.01)
        yield getattr(model, "coef_", [])


def _reused_models(role, build, data):
    X = data.X[:, :1] if role == "polynomial" else data.X
    model = build().fit(X[:10], data.other[:10]).fit(X, data.y)
    build().fit(X, data.other)
    yield model.predict(X)


def _splits(role, build, data, reused=False):
    for options in SPLITTERS[role]:
        splitter = build(**options)
        if reused:
            list(splitter.split(range(40)))
        for train, test in splitter.split(data.X):
            yield np.concatenate([np.sort(train), [-1], np.sort(test)])


def _scores(build, data):
    scaler = build().fit(data.X)
    return scaler.transform(data.X), scaler.transform(data.X[:2]), scaler.inverse_transform(data.X)


def _cross_validation(call, data):
    alphas = iter([1.0, 2.0, 3.0])
    splits = inhouse.RollForward(3).split(data.X)
    return [call(lambda: inhouse.Ridge(next(alphas)), data.X, data.y, splits)]


def _results(role, call, data):
    match role:
        case _ if role in MODELS:
            return _models(role, call, data)
        case _ if role in SPLITTERS:
            return _splits(role, call, data)
        case "scaler":
            return _scores(call, data)
        case "cross_validate":
            return _cross_validation(call, data)
        case "backtest":
            return [call(inhouse.drift, data.y, len(data.y) - 8, 3)]
        case "mase":
            return [call(data.y, data.other, data.other, 2)]
        case "leverage":
            return [call(data.X)]
        case "studentized_residuals" | "cooks_distance" | "standard_errors":
            return [call(data.X, data.y)]
        case "naive" | "mean_forecast" | "drift" | "lags" | "rolling_mean" | "rolling_std":
            return [call(data.y, 3)]
        case "seasonal_naive":
            return [call(data.y, 7, 4)]
        case "forecast_frame":
            return call(data.X, data.y, 2)
    return [call(data.y, data.other)]


def outcome(role, call, situation):
    """The results as arrays, or None for a refusal."""
    data = Data(*SITUATIONS["ordinary" if situation == "reused" else situation]())
    try:
        if situation != "reused":
            results = _results(role, call, data)
        elif role in SPLITTERS:
            results = _splits(role, call, data, reused=True)
        else:
            exercise = _reused_models if role in MODELS else _results
            results = [*exercise(role, call, data), *map(np.copy, vars(data).values())]
            data.y[:] *= 2
            results += exercise(role, call, data)
        return [np.asarray(result, dtype=float) for result in results]
    except ValueError:
        return None


def same(first, second, rtol):
    if first is None or second is None:
        return first is second
    return len(first) == len(second) and all(
        a.shape == b.shape and np.allclose(a, b, rtol=rtol, atol=0, equal_nan=True)
        for a, b in zip(first, second, strict=True)
    )
