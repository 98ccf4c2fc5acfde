"""Why each package fails what it fails, with a direct call that shows it without the harness.

The causes are model-labelled. Conventions are declared in the YAML files, and so are not here.
"""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

import numpy as np
import pandas as pd

NAN = np.nan


@dataclass(frozen=True)
class Finding:
    package: str
    specs: str  # patterns of the ids that fail, without their area
    cause: str
    call: Callable
    gives: float
    right: float  # NaN where it should raise or give NaN


def _hydroerr(name, true, pred):
    return getattr(import_module("HydroErr"), name)(np.asarray(pred), np.asarray(true))


def _permetrics(name, true, pred):
    return getattr(import_module("permetrics").RegressionMetric(true, pred), name)()


def _utilsforecast(name, true, pred):
    table = pd.DataFrame({"unique_id": 0, "y": true, "model": pred})
    return getattr(import_module("utilsforecast.losses"), name)(table, ["model"])["model"].item()


def _sktime_metric(name, *arrays, **options):
    metrics = import_module("sktime.performance_metrics.forecasting")
    return getattr(metrics, f"mean_absolute_{name}_error")(*arrays, **options)


def _sktime_forecast(strategy, y):
    forecaster = import_module("sktime.forecasting.naive").NaiveForecaster(strategy)
    return forecaster.fit(pd.Series(y)).predict([1]).item()


def _tscv_first_training_rows():
    splitter = import_module("tscv").GapWalkForward(2, test_size=1, gap_size=1)
    return len(next(splitter.split(np.zeros(3)))[0])


ONE, TWO = np.uint8([1]), np.uint8([2])

FINDINGS = [
    Finding(
        "hydroerr",
        "mae_degenerate mse_degenerate rmse_degenerate mape_degenerate mase_degenerate "
        "r2_degenerate correlation_degenerate",
        "It drops rows with a NaN, as documented, so a missing prediction scores as perfect.",
        lambda: _hydroerr("mae", [100.0, 200], [NAN, 200]),
        gives=0,
        right=NAN,
    ),
    Finding(
        "hydroerr",
        "mae_forms mse_forms rmse_forms mape_forms mase_forms",
        "Small integers wrap.",
        lambda: _hydroerr("mae", TWO, ONE),
        gives=255,
        right=1,
    ),
    Finding(
        "hydroerr",
        "smape_*",
        "smape2 divides by |y + p|, not |y| + |p|, and so leaves its documented range of 0 to 200.",
        lambda: _hydroerr("smape2", [-1.0], [2.0]),
        gives=600,
        right=200,
    ),
    Finding(
        "permetrics",
        "mape_degenerate",
        "By default it replaces an infinite MAPE with 1.",
        lambda: _permetrics("MAPE", [0.0, 1], [5.0, 1]),
        gives=1,
        right=NAN,
    ),
    Finding(
        "permetrics",
        "mase_degenerate mase_sizes",
        "By default it replaces an undefined MASE with 1e10.",
        lambda: _permetrics("MASE", [1.0, 1], [0.0, 0]),
        gives=1e10,
        right=NAN,
    ),
    Finding(
        "permetrics",
        "correlation_degenerate",
        "By default it replaces an undefined correlation with -1.",
        lambda: _permetrics("PCC", [1.0, 1], [1.0, 2]),
        gives=-1,
        right=NAN,
    ),
    Finding(
        "permetrics",
        "r2_degenerate",
        "The mean of a constant is inexact, so it divides by rounding error.",
        lambda: _permetrics("R2", [1.1] * 6, [0.0] * 6),
        gives=-2.4541715620418525e31,
        right=NAN,
    ),
    Finding(
        "tscv",
        "roll_forward_degenerate",
        "Where the gap uses up the history, it trains on no rows. TimeSeriesSplit raises.",
        _tscv_first_training_rows,
        gives=0,
        right=NAN,
    ),
    Finding(
        "utilsforecast",
        "mae_degenerate mse_degenerate rmse_degenerate smape_degenerate mase_degenerate",
        "pandas' mean skips a NaN, so a missing prediction scores as perfect.",
        lambda: _utilsforecast("mae", [100.0, 200], [NAN, 200]),
        gives=0,
        right=NAN,
    ),
    Finding(
        "utilsforecast",
        "mape_degenerate",
        "It leaves out the rows whose target is zero.",
        lambda: _utilsforecast("mape", [0.0, 1], [5.0, 1]),
        gives=0,
        right=NAN,
    ),
    Finding(
        "utilsforecast",
        "mae_forms mse_forms rmse_forms mape_forms smape_forms mase_forms",
        "Small integers wrap.",
        lambda: _utilsforecast("mae", ONE, TWO),
        gives=255,
        right=1,
    ),
    Finding(
        "sktime",
        "mape_forms smape_forms",
        "Small integers wrap.",
        lambda: _sktime_metric("percentage", ONE, TWO),
        gives=255,
        right=1,
    ),
    Finding(
        "sktime",
        "drift_forms",
        "A fall in unsigned integers wraps.",
        lambda: _sktime_forecast("drift", np.uint32([1, 0])),
        gives=2**32 - 1,
        right=-1,
    ),
    Finding(
        "sktime",
        "mase_degenerate",
        "It floors a scale of zero at machine epsilon, and so gives a finite number.",
        lambda: _sktime_metric("scaled", np.ones(1), np.zeros(1), y_train=np.ones(2)),
        gives=2**52,
        right=NAN,
    ),
    Finding(
        "sktime",
        "naive_degenerate seasonal_naive_degenerate mean_forecast_degenerate",
        "It skips missing values, as documented.",
        lambda: _sktime_forecast("last", [3, NAN]),
        gives=3,
        right=NAN,
    ),
    Finding(
        "sktime",
        "drift_degenerate",
        "One value has no slope, but it takes the slope for zero.",
        lambda: _sktime_forecast("drift", [3.0]),
        gives=3,
        right=NAN,
    ),
]
