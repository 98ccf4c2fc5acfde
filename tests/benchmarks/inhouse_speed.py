"""Times the in-house code beside the faster of scikit-learn and statsmodels."""

import time
from functools import partial

import numpy as np
import statsmodels.api as sm
from sklearn import linear_model, metrics, neighbors, pipeline, preprocessing
from statsmodels.tools import eval_measures

from harness import inhouse

COLUMNS = 5
SMALL, LARGE, LARGE_FOR_KNN = 50, 1_000_000, 100_000

# Ours, scikit-learn's and statsmodels' version of each. Neither oracle has the other metrics.
METRICS = {
    "mse": (inhouse.mse, metrics.mean_squared_error, eval_measures.mse),
    "rmse": (inhouse.rmse, metrics.root_mean_squared_error, eval_measures.rmse),
    "mae": (inhouse.mae, metrics.mean_absolute_error, eval_measures.meanabs),
    "r2": (inhouse.r2, metrics.r2_score),
    "mape": (inhouse.mape, metrics.mean_absolute_percentage_error),
}


def fit_predict(make_model, X, y):
    return make_model().fit(X, y).predict(X)


def fit_transform(make_scaler, X):
    return make_scaler().fit(X).transform(X)


def scikit_learn_cubic():
    powers = preprocessing.PolynomialFeatures(3, include_bias=False)
    return pipeline.make_pipeline(powers, linear_model.LinearRegression())


def statsmodels_ols(X, y):
    design = sm.add_constant(X)
    return sm.OLS(y, design).fit().predict(design)


def statsmodels_cubic(x, y):
    design = np.vander(x[:, 0], 4)
    return sm.OLS(y, design).fit().predict(design)


def contests(size):
    """Yields what is timed, on how many rows, and the calls: ours, scikit-learn's, any other."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(size, COLUMNS))
    y = 3 + X @ np.arange(1, COLUMNS + 1) + rng.normal(size=size)
    x, predicted = X[:, :1].copy(), y + rng.normal(size=size)
    curve = (1 + x[:, 0]) ** 3 + rng.normal(size=size)
    collinear = X[:, :1] + 1e-4 * X

    def fits(ours, theirs, X, y):
        return [partial(fit_predict, make_model, X, y) for make_model in (ours, theirs)]

    for name, features in ("ols", X), ("ols, nearly collinear", collinear):
        calls = fits(inhouse.OLS, linear_model.LinearRegression, features, y)
        yield name, size, [*calls, partial(statsmodels_ols, features, y)]
    yield "ridge", size, fits(inhouse.Ridge, linear_model.Ridge, X, y)
    calls = fits(partial(inhouse.Polynomial, 3), scikit_learn_cubic, x, curve)
    yield "polynomial", size, [*calls, partial(statsmodels_cubic, x, curve)]
    kept = min(size, LARGE_FOR_KNN)
    yield "knn", kept, fits(inhouse.KNN, neighbors.KNeighborsRegressor, X[:kept], y[:kept])
    scalers = inhouse.Scaler, preprocessing.StandardScaler
    yield "scaler", size, [partial(fit_transform, scaler, X) for scaler in scalers]
    for name, functions in METRICS.items():
        yield name, size, [partial(function, y, predicted) for function in functions]


def best_times(calls, seconds=0.5):
    """The calls take turns, so that a busy moment on the machine costs them all alike."""
    times = []
    deadline = time.perf_counter() + seconds
    while len(times) < 2 or time.perf_counter() < deadline:
        times.append([elapsed(call) for call in calls])
    return np.min(times, axis=0).tolist()


def elapsed(call):
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def rows() -> list[tuple[str, float, float]]:
    """What was timed, our seconds, and the oracle's: on small data, always scikit-learn's."""
    table = []
    for size in SMALL, LARGE:
        for name, used, calls in contests(size):
            ours, *oracles = best_times(calls[:2] if size == SMALL else calls)
            table.append((f"{name}, {used:,} rows", ours, min(oracles)))
    return table
