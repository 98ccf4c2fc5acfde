"""Puts a probe to the in-house code, or to the mutant that has taken its place."""

from typing import NamedTuple

import numpy as np

from harness import inhouse
from tests.mutation.probes.probe import DIAGNOSTICS, SPLITTERS

LEAST_SQUARES = ("line", "ols", "ridge", "polynomial", *DIAGNOSTICS)


class Answer(NamedTuple):
    fixed: list  # arrays that the role determines
    open: list  # arrays that may differ between right answers


def ask(probe):
    """None if the code refuses, whatever the exception and its message."""
    given = {name: probe.form(values) for name, values in probe.data.items()}
    try:
        fixed, open_ = _ASKERS.get(probe.role, _function)(inhouse.ROLES[probe.role], probe, given)
        fixed, open_ = list(map(_numbers, fixed)), list(map(_numbers, open_))
    except Exception:
        return None
    is_spared = probe.form is not np.array or all(
        given[name].tobytes() == values.tobytes() for name, values in probe.data.items()
    )
    return Answer([*fixed, np.array(float(is_spared))], open_)


def _numbers(part):
    return np.array(np.add(part, 0.0), dtype=float)  # a cast alone would take None for NaN


def _function(function, probe, given):
    result = function(*given.values(), **probe.options)
    if probe.is_deficient:  # a line through a constant x
        return [result[0] * probe.data["x"] + result[1]], result
    return result if isinstance(result, tuple) else [result], []


def _model(make, probe, given):
    model = make(**probe.options)
    model.fit(given["X"], given["y"])
    fitted = model.predict(given["X"][:500])
    rest = [model.predict(given["X_new"])]
    rest += [getattr(model, name) for name in _ATTRIBUTES[probe.role]]
    return ([fitted], rest) if probe.is_deficient else ([fitted, *rest], [])


def _scaler(make, probe, given):
    scaler = make()
    scaler.fit(given["X"])
    scores = scaler.transform(given["X"])
    own = [scores, scaler.inverse_transform(scores)]
    rest = [scaler.transform(given["X_new"]), scaler.inverse_transform(given["X_new"])]
    return (own, rest) if probe.is_deficient else (own + rest, [])


def _splitter(make, probe, given):
    def split():
        return list(make(**probe.options).split(given["X"]))

    rows, splits = np.arange(len(given["X"])), split()
    sides = [rows[side] for pair in splits for side in pair]
    if probe.role not in ("holdout", "kfold"):
        return list(map(np.sort, sides)), sides

    # These two have many right answers, so only what they all share is fixed.
    trains, tests = sides[::2], sides[1::2]
    in_blocks = all(np.ptp(test) + 1 == len(test) for test in tests)
    repeats = all(np.array_equal(a[1], b[1]) for a, b in zip(splits, split(), strict=True))
    facts = [in_blocks, repeats, *map(np.sort, map(np.append, trains, tests))]
    if probe.role == "kfold":
        facts += [sorted(map(len, tests)), np.sort(np.concatenate(tests))]
    else:
        share = probe.options.get("test_size", 0.3)
        facts += [abs(len(tests[0]) - share * len(rows)) < 1, in_blocks and rows[-1] in tests[0]]
    return facts, sides if repeats else []


class _Centroid:
    """Its predictions depend on every training value, and on any earlier fit."""

    level = 0.0

    def fit(self, X, y):
        self.level += np.mean(y) - np.mean(X)

    def predict(self, X):
        return self.level + np.mean(X, axis=1)


def _cross_validate(function, probe, given):
    rows = np.arange(len(probe.data["X"]))
    usual = [(rows[1:], rows[:1]), (rows[:1], rows[1:]), (rows[::2], rows[1::2].astype("uint32"))]
    return [function(_Centroid, *given.values(), probe.options.get("splits", usual))], []


def _trend(y, horizon):
    return np.mean(y) + (y[-1] - y[0]) * np.arange(1, horizon + 1) / len(y)


def _backtest(function, probe, given):
    options = dict(probe.options)
    return [function(options.pop("forecast", _trend), given["y"], **options)], []


_ATTRIBUTES = {
    "ols": ("coef_", "intercept_"),
    "ridge": ("coef_", "intercept_"),
    "polynomial": ("coef_",),
    "knn": (),
}
_ASKERS = {
    **dict.fromkeys(_ATTRIBUTES, _model),
    **dict.fromkeys(SPLITTERS, _splitter),
    "scaler": _scaler,
    "cross_validate": _cross_validate,
    "backtest": _backtest,
}
