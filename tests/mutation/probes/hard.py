"""Data that costs careless arithmetic its digits, and data in other containers and types."""

import numpy as np
import pandas as pd

from tests.mutation.probes.asking import LEAST_SQUARES
from tests.mutation.probes.probe import CALLS, SPLITTERS, Standing, benign, put

_NUMERICAL = [role for role in CALLS if role not in SPLITTERS]


def probes():
    yield from _conditioning(37, _NUMERICAL)
    yield from _forms()


def extreme_probes():
    yield from _conditioning(4500, ("ols", "polynomial", "cooks_distance"), ", in 4,500 rows")
    probe = benign("ols", 100_003, 2)
    yield _hard(probe, "nearly collinear columns, in 100,003 rows", _collinear(1e-6), "x")
    for role in LEAST_SQUARES[1:]:
        for gap in (1e-9, 1e-11):
            if role != "polynomial":
                yield _hard(
                    benign(role), "columns collinear to 1e-9 or 1e-11", _collinear(gap), "x"
                )
    for power in (30, 100, 200):
        for probe in map(benign, _NUMERICAL):
            for scale in (10.0**power, 10.0**-power):
                yield from _in_each_unit(probe, f"a scale of 1e±{power}", _times(scale))


def _hard(probe, label, change, unit):
    return probe.but(label, Standing.HARD, data=probe.changed(change, unit))


def _in_each_unit(probe, label, change):
    return [_hard(probe, label, change, unit) for unit in "xy" if probe.changed(change, unit)]


def _times(scale):
    return lambda values: values * scale


def _collinear(gap):
    return lambda X: np.column_stack([X[:, :-1], X[:, 0] + gap * X[:, -1]])


def _conditioning(rows, roles, remark=""):
    changes = {
        "an offset of 1e4": lambda values: values + 1e4,
        "an offset of 1e9": lambda values: values - 1e9,
        "a scale of 1e-8": _times(1e-8),
        "a scale of 1e8": _times(1e8),
        "a spike of 1e7": put(0, 1e7),
    }
    for role in roles:
        probe = benign(role, rows)
        for label, change in changes.items():
            yield from _in_each_unit(probe, label + remark, change)
        if "X" in probe.data and role != "polynomial":
            yield _hard(probe, f"columns of unlike scales{remark}", _times([1e-7, 1, 1e7]), "x")
            for gap in (1e-3, 1e-7):
                yield _hard(probe, f"nearly collinear columns{remark}", _collinear(gap), "x")
        if role in LEAST_SQUARES and {"X", "y"} <= probe.data.keys():
            for size in (1e-5, 1e-9):
                y = probe.data["X"].sum(axis=1) + size * probe.data["y"]
                yield probe.but(f"a nearly perfect fit{remark}", Standing.HARD, data={"y": y})


def _pandas(values):
    return (pd.Series if values.ndim == 1 else pd.DataFrame)(values, np.arange(len(values))[::-1])


def _forms():
    containers = {
        "lists": np.ndarray.tolist,
        "columns for flat arrays": lambda values: values.reshape(len(values), -1).copy(),
        "pandas objects": _pandas,
        "arrays of objects": lambda values: values.astype(object),
        "masked arrays": lambda values: np.ma.array(values, copy=True),
    }
    # Each type, with a change to values that it holds exactly.
    types = {
        "float32": lambda values: values.astype("float32").astype(float),
        "int8": lambda values: np.round(values * 127 / abs(values).max()),
        "uint16": lambda values: np.round(1 + 65000 * (values - values.min()) / np.ptp(values)),
        "int64": lambda values: np.round(values * 1e6) * 2.0**36,
    }
    for probe in map(benign, _NUMERICAL):
        for label, form in containers.items():
            yield probe.but(label, Standing.HARD, form=form)
        for name, change in types.items():
            data = probe.changed(change)
            yield probe.but(f"{name} arrays", Standing.HARD, data=data, form=np.dtype(name).type)
