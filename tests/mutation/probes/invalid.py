"""Input on which a role has no answer, and input that is not its call."""

import numpy as np

from tests.mutation.probes.plain import SMALLEST
from tests.mutation.probes.probe import (
    CALLS,
    DIAGNOSTICS,
    METRICS,
    SPLITTERS,
    Standing,
    benign,
    put,
)

_BAD_OPTIONS = (-1, 0, 1, 2.5, True, None, "3", np.inf)
_BAD_FORMS = {
    "empty arrays": lambda values: values[:0],
    "text": lambda values: values.astype(str),
    "complex numbers": lambda values: values + 1j,
    "three dimensions": lambda values: np.dstack([values, values]),
    "two columns for one": lambda values: np.column_stack([values, values]),
    "one column, flat": lambda values: values.reshape(len(values), -1)[:, 0].copy(),
    "masked values": lambda values: np.ma.masked_greater(values, 4),
    "integers that float64 would round": lambda values: 2**53 + (values > 0).astype("int64"),
    "unsigned integers that float64 would round": lambda v: 2**63 + (v > 0).astype("uint64"),
}


def probes():
    yield from _undefined()
    yield from _outside()


def _undefined():
    def undefined(probe, label, data=None):
        return probe.but(label, Standing.UNDEFINED, data=data)

    for role, fewest, options in SMALLEST:
        for rows in range(1, fewest):
            yield undefined(benign(role, rows, 1, **options), "too few rows")
    for role in CALLS:
        probe = benign(role)
        for name in () if role in SPLITTERS else probe.data:
            for value in (np.nan, np.inf):
                yield undefined(
                    probe, "NaN or infinity", probe.changed(put(2, value), name.lower())
                )
            for rows in (1, -1):
                yield undefined(probe, "unequal lengths", {name: probe.data[name][:rows]})
            if role in (*METRICS, *DIAGNOSTICS):
                yield undefined(probe, "a constant", {name: np.full_like(probe.data[name], 0.3)})
    for probe in map(benign, METRICS):
        yield undefined(probe, "zeros", probe.changed(put(3, 0.0)))
    for probe in map(benign, DIAGNOSTICS):
        X = probe.data["X"]
        lone = np.column_stack([X, np.arange(len(X)) == 4])
        yield undefined(probe, "deficient rank", {"X": X[:, [0, 1, 1]]})
        yield undefined(probe, "a row of leverage 1", {"X": lone})
        if "y" in probe.data:
            yield undefined(probe, "a perfect fit", {"X": X.round(), "y": X.round().sum(axis=1)})
    probe = benign("mase")
    yield undefined(probe, "one season of history", {"y_train": probe.data["y_train"][:4]})
    yield undefined(benign("rolling_std", window=1), "a window of one row")
    for share in (0.001, 0.999):
        yield undefined(benign("holdout", test_size=share), "a side with less than a row")


def _outside():
    def outside(probe, label, **changes):
        return probe.but(label, Standing.OUTSIDE, **changes)

    for role, (_, option_sets) in CALLS.items():
        probe = benign(role)
        for label, form in _BAD_FORMS.items():
            yield outside(probe, label, form=form)
        if "X_new" in probe.data:
            yield outside(probe, "other columns", data={"X_new": np.ones((3, 2))})
            yield outside(probe, "too few columns", data={"X_new": np.ones((3, 1))})
        for name in {name: None for options in option_sets for name in options}:
            for value in _BAD_OPTIONS:
                yield outside(probe, f"{name}={value!r}", options=option_sets[-1] | {name: value})
    for role, name, scale in (("ols", "x", 2e307), ("knn", "x_new", 1e200)):
        data = benign(role).changed(lambda values, scale=scale: values * scale, name)
        yield outside(benign(role), "values whose distances overflow float64", data=data)
    rows = [0, 1, 2]
    for test in ([], [-1], [37], [1.0], [[4], [5]], [True] * 37):
        yield outside(benign("cross_validate"), "bad splits", options={"splits": [(rows, test)]})
    yield outside(benign("cross_validate"), "no splits", options={"splits": []})
    for values in ([1.0], [1.0, np.nan, 2.0]):
        options = {"forecast": lambda y, horizon, values=values: values}
        yield outside(benign("backtest"), "a bad forecast", options=options)
