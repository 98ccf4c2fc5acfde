"""What a probe is, and a benign one for each role from which the others are made."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np


class Standing(IntEnum):
    PLAIN = 0  # it must be answered
    HARD = 1  # it may be refused, but not answered wrongly
    UNDEFINED = 2  # the role has no answer
    OUTSIDE = 3  # it is not the role's call


@dataclass(frozen=True)
class Probe:
    role: str
    data: dict  # float64 arrays
    options: dict
    label: str = "benign data"
    standing: Standing = Standing.PLAIN
    form: Callable = np.array  # makes the copy of each array that the code gets
    is_on_an_edge: bool = False  # an exact zero, tie or constant is what it is about
    is_deficient: bool = False  # only the training rows' values are determined

    def but(self, label, standing=Standing.PLAIN, *, data=None, options=None, **others):
        data, options = self.data | (data or {}), self.options | (options or {})
        return replace(self, label=label, standing=standing, data=data, options=options, **others)

    def changed(self, change, unit=""):
        """Its arrays whose names start with "x" or "y", or all of them, after `change`."""
        return {
            name: change(values.copy())
            for name, values in self.data.items()
            if name.lower().startswith(unit)
        }


METRICS = ("sse", "mse", "rmse", "mae", "r2", "correlation", "mape", "smape", "mase")
DIAGNOSTICS = ("leverage", "standard_errors", "studentized_residuals", "cooks_distance")
SPLITTERS = ("holdout", "kfold", "leave_one_out", "roll_forward", "purged_kfold")

# Each role's arrays, and the options that it is tried with.
CALLS = {
    **{role: ("y_true y_pred", [{}]) for role in METRICS},
    "mase": ("y_true y_pred y_train", [{"period": 4}, {"period": 1}]),
    "line": ("x y", [{}]),
    "ols": ("X y X_new", [{"fit_intercept": True}, {"fit_intercept": False}]),
    "ridge": ("X y X_new", [{"alpha": 3.5}, {"alpha": 1e-3}]),
    "polynomial": ("X y X_new", [{"degree": 3}, {"degree": 1}, {"degree": 8}]),
    "knn": (
        "X y X_new",
        [{"n_neighbors": k, "weights": w} for k in (4, 1) for w in ("distance", "uniform")],
    ),
    "scaler": ("X X_new", [{}]),
    **{role: ("X y", [{}]) for role in DIAGNOSTICS},
    "leverage": ("X", [{}]),
    **{
        role: ("y", [{"horizon": 6}, {"horizon": 1}])
        for role in ("naive", "mean_forecast", "drift")
    },
    "seasonal_naive": ("y", [{"horizon": 11, "period": 4}, {"horizon": 1, "period": 1}]),
    "lags": ("y", [{"n_lags": 3}, {"n_lags": 1}]),
    "rolling_mean": ("y", [{"window": window} for window in (7, 1, 2, 12)]),
    "rolling_std": ("y", [{"window": window} for window in (7, 2, 12)]),
    "forecast_frame": ("X y", [{"horizon": 3}, {"horizon": 1}]),
    "holdout": (
        "X",
        [
            {"test_size": 0.35, "shuffle": False},
            {"test_size": 0.5, "shuffle": True, "random_state": 0},
            {"test_size": 0.8, "shuffle": True, "random_state": 7},
        ],
    ),
    "kfold": (
        "X",
        [{"n_splits": 4, "shuffle": False}, {"n_splits": 2, "shuffle": True, "random_state": 0}],
    ),
    "leave_one_out": ("X", [{}]),
    "roll_forward": (
        "X",
        [
            {"n_splits": 3, "test_size": 4, "gap": 2, "max_train_size": 9},
            {"n_splits": 2, "test_size": 1, "gap": 0, "max_train_size": 1},
            {"n_splits": 4, "test_size": None, "gap": 1, "max_train_size": None},
        ],
    ),
    "purged_kfold": (
        "X",
        [
            {"n_splits": 4, "label_span": 2, "embargo": 3},
            {"n_splits": 2, "label_span": 0, "embargo": 0},
        ],
    ),
    "cross_validate": ("X y", [{}]),
    "backtest": ("y", [{"initial": 6, "horizon": 3}, {"initial": 1, "horizon": 1}]),
}


def benign(role, rows=37, columns=3, **options):
    """With the role's first options, where none are given."""
    rng = np.random.default_rng([rows, columns])
    columns = 1 if role == "polynomial" else columns
    X = rng.uniform(-3, 5, (rows + 5, columns))
    y = X @ rng.uniform(1, 2, columns) - 1.5 + rng.laplace(size=rows + 5)
    arrays = {
        "X": X[:rows],
        "X_new": 1.2 * X[rows:],
        "x": X[:rows, 0],
        "y": y[:rows],
        "y_true": y[:rows],
        "y_pred": 0.8 * y[:rows] + rng.uniform(-1, 2, rows),
        "y_train": rng.uniform(-4, 9, rows + 4),
    }
    names, option_sets = CALLS[role]
    return Probe(role, {name: arrays[name] for name in names.split()}, option_sets[0] | options)


def every_benign(rows=37, columns=3, without=()):
    """One for each role and each set of its options."""
    return [
        replace(benign(role, rows, columns), options=options)
        for role, (_, option_sets) in CALLS.items()
        for options in option_sets
        if role not in without
    ]


def put(place, value):
    """A change that sets part of an array."""

    def change(values):
        values[place] = value
        return values

    return change
