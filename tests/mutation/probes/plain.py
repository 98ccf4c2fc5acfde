"""Benign data, from the fewest rows to enough for every path that the code keeps for big data."""

from dataclasses import replace

from tests.mutation.probes.probe import CALLS, DIAGNOSTICS, METRICS, SPLITTERS, benign, every_benign

_WITH_DEFAULTS = ("mase", "ols", "ridge", "polynomial", "knn", *SPLITTERS)
SMALLEST = [
    *((role, 1, {}) for role in ("sse", "mse", "rmse", "mae", "mape", "smape", "mase")),
    *((role, 1, {}) for role in ("naive", "mean_forecast")),
    *((role, 2, {}) for role in ("r2", "correlation", "line", "ols", "ridge", "scaler", "drift")),
    *((role, 2, {}) for role in ("leverage", "leave_one_out", "cross_validate")),
    ("ols", 1, {"fit_intercept": False}),
    ("polynomial", 4, {}),
    ("knn", 4, {}),
    ("standard_errors", 3, {}),
    ("cooks_distance", 3, {}),
    ("studentized_residuals", 4, {}),
    ("seasonal_naive", 4, {}),
    ("lags", 4, {}),
    ("rolling_mean", 7, {}),
    ("rolling_std", 7, {}),
    ("forecast_frame", 4, {}),
    ("holdout", 2, {"test_size": 0.5}),
    ("holdout", 10, {"test_size": 0.1}),
    ("holdout", 10, {"test_size": 0.9}),
    ("kfold", 4, {}),
    ("roll_forward", 15, {}),
    ("roll_forward", 4, {"test_size": None, "gap": 0}),
    ("purged_kfold", 4, {"label_span": 0, "embargo": 0}),
    ("backtest", 9, {}),
]


def probes():
    yield from every_benign()
    yield from every_benign(rows=24, columns=1)
    for role, rows, options in SMALLEST:
        for extra in range(4):
            yield benign(role, rows + extra, 1, **options).but("the fewest rows, or nearly")
    for role in DIAGNOSTICS:
        yield benign(role, 6).but("the fewest rows, or nearly")
    for role in ("ols", "ridge", "knn", "scaler", *DIAGNOSTICS):
        yield benign(role, 90, 20).but("20 columns")
    yield benign("ridge", 4, 9).but("more columns than rows")
    for role in _WITH_DEFAULTS:
        yield replace(benign(role, 101), options={}).but("options left at their defaults")


def large_probes():
    for role in CALLS:
        yield benign(role, 300).but("300 rows")
    for role in (role for role in CALLS if role not in ("leave_one_out", "backtest")):
        yield benign(role, 9001).but("9,001 rows")
    for role in METRICS:
        yield benign(role, 70_001).but("70,001 rows")
    for role in ("line", "ols", "ridge", "polynomial"):
        yield benign(role, 100_003, 2).but("100,003 rows")
