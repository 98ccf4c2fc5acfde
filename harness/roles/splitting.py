"""Splitters, and the loops that evaluate a model on rows that it has not seen."""

from typing import Any

import numpy as np

from harness.data.draw import Draw
from harness.roles.regression import table
from harness.roles.role import Inputs, Part, Role
from harness.roles.series import series


def _rows(draw: Draw, rows: int) -> Inputs:
    return {"X": draw.normal(rows, draw.count(1, 3))}


def _shuffling(draw: Draw) -> Inputs:
    if draw.chance(0.5):
        return {"shuffle": True, "random_state": draw.choice((0, 1, 0, 42, 2**31 - 1))}
    return {"shuffle": False}


def _folds(draw: Draw, most: int) -> int:
    # Fold edges that are worked out in floats lose the last row at these counts.
    inexact = [folds for folds in range(2, min(most, 60)) if most / folds * folds < most]
    if draw.chance(0.25) and inexact:
        return draw.choice(inexact)
    return draw.option(2, most, (5, 10, 60))


def _holdout(draw: Draw, rows: int) -> Inputs:
    shares = (0.3, 0.4, 0.5, 0.25, 0.2, 0.1, 0.75, 1 / 3, 0.07, 0.9, 0.125, 0.005)
    share = draw.choice([share for share in shares if 1 <= share * rows <= rows - 1])
    return _rows(draw, rows) | {"test_size": share} | _shuffling(draw)


def _kfold(draw: Draw, rows: int) -> Inputs:
    return _rows(draw, rows) | {"n_splits": _folds(draw, rows)} | _shuffling(draw)


def _roll_forward(draw: Draw, rows: int) -> Inputs:
    folds = _folds(draw, rows - 1)
    test_size = draw.count(1, (rows - 1) // folds) if draw.chance(0.5) else None
    before_tests = rows - folds * (test_size or rows // (folds + 1))
    return _rows(draw, rows) | {
        "n_splits": folds,
        "test_size": test_size,
        "gap": draw.option(0, before_tests - 1, (3, 30)),
        "max_train_size": draw.count(1, rows) if draw.chance(0.5) else None,
    }


def _purged(draw: Draw, rows: int) -> Inputs:
    return _rows(draw, rows) | {
        "n_splits": _folds(draw, rows),
        "label_span": draw.option(0, rows // 3, (2, 4, 40)),
        "embargo": draw.option(0, rows // 3, (2, 4, 40)),
    }


def _one_fold_for_each_row(draw: Draw, inputs: Inputs) -> Inputs:
    return inputs | {"n_splits": len(inputs["X"])}


def _more_folds_than_rows(draw: Draw, inputs: Inputs) -> Inputs:
    return inputs | {"n_splits": len(inputs["X"]) + 1}


def _span_past_the_end(draw: Draw, inputs: Inputs) -> Inputs:
    return inputs | {"label_span": draw.count(len(inputs["X"]) // 2, len(inputs["X"]))}


def _gap_past_the_start(draw: Draw, inputs: Inputs) -> Inputs:
    return inputs | {"gap": draw.count(len(inputs["X"]) // 4, len(inputs["X"]))}


def _splitter(name: str, meaning: str, **details: Any) -> Role:
    usual: dict[str, Any] = {"fewest_rows": 2, "steps": "", "parts": (Part("splitter.split(X)"),)}
    return Role(name=name, area="splitting", meaning=meaning, shape="splitter", **(usual | details))


def _validation(draw: Draw, rows: int) -> Inputs:
    inputs = table(draw, rows)
    kinds = ["train", "train", "test", "unused"][: draw.count(3, 4)]
    use = draw.rng.choice(kinds, (rows, draw.option(1, 24, (4, 4, 12))))
    for split in use.T:
        if draw.chance(0.2):
            split[split == "test"] = "train"  # which leaves the one test row below
        split[draw.rng.permutation(rows)[:2]] = "train", "test"
        if draw.chance(0.2):  # in blocks, as unshuffled splitters give them
            split[:] = np.roll(np.sort(split), draw.integer(0, rows - 1))
    return {"X": inputs["X"], "y": inputs["y"], "use": use}


def _rows_drawn_twice(draw: Draw, inputs: Inputs) -> Inputs:
    is_doubled = (inputs["use"] == "train") & (draw.rng.random(inputs["use"].shape) < 0.4)
    return inputs | {"use": np.where(is_doubled, "twice", inputs["use"])}


def _tested_on_training_rows(draw: Draw, inputs: Inputs) -> Inputs:
    return inputs | {"use": np.where(inputs["use"] == "test", "both", inputs["use"])}


def _origins(draw: Draw, rows: int) -> Inputs:
    horizon = draw.option(1, rows - 1 if rows < 30 else rows // 3, (3, 12))
    latest = rows - horizon
    return {"y": series(draw, rows), "initial": draw.count(1, latest), "horizon": horizon}


def _one_origin(draw: Draw, inputs: Inputs) -> Inputs:
    return inputs | {"initial": len(inputs["y"]) - inputs["horizon"]}


def _no_origin(draw: Draw, inputs: Inputs) -> Inputs:
    return inputs | {"initial": len(inputs["y"]) - inputs["horizon"] + 1}


_RECORDING_MODEL = '''\
collect = list
def split(use):
    """The rows come in rising, falling or mixed order."""
    def rows(*kinds):
        found = np.flatnonzero(np.isin(use, kinds))
        return found[np.argsort([found, -found, np.sin(found)][found.sum() % 3])]
    return np.r_[rows("twice"), rows("train", "twice", "both")], rows("test", "both")
class make_model:
    """Its predictions record the rows that it was fitted to, and how often."""
    shown = 0.0
    def fit(self, X, y):
        X, y = np.array(X, float).reshape(len(y), -1), np.array(y, float).ravel()
        self.shown += len(y) + y.mean() + np.mean(X[:, 0] * np.sign(y))
        return self
    def predict(self, X):
        X = np.array(X, float).reshape(len(X), -1)
        return self.shown + X @ np.arange(1, X.shape[1] + 1)'''

_RECORDING_FORECAST = '''\
def forecast(y, horizon):
    """Its values record the history that it was shown."""
    y = np.array(y, float).ravel()
    return y[-1] + y.mean() * np.arange(1, horizon + 1) + len(y) * horizon'''

ROLES = (
    _splitter(
        "holdout",
        "One split. The count may round either way. Unshuffled, the test rows are the last.",
        options={"test_size": 0.3, "shuffle": True, "random_state": None},
        optional=("shuffle", "random_state"),
        sample=_holdout,
    ),
    _splitter(
        "kfold",
        "Tests each row once. Sizes differ by at most 1. Unshuffled, the folds are contiguous.",
        options={"n_splits": 5, "shuffle": False, "random_state": None},
        optional=("shuffle", "random_state"),
        sample=_kfold,
        edges=(_one_fold_for_each_row, _more_folds_than_rows),
    ),
    _splitter("leave_one_out", "Tests each row alone.", sample=_rows, most_rows=2100),
    _splitter(
        "roll_forward",
        "The index sets of scikit-learn's TimeSeriesSplit.",
        options={"n_splits": 5, "test_size": None, "gap": 0, "max_train_size": None},
        optional=("test_size", "gap", "max_train_size"),
        sample=_roll_forward,
        fewest_rows=3,
        edges=(_one_fold_for_each_row, _gap_past_the_start),
    ),
    _splitter(
        "purged_kfold",
        "Unshuffled k-fold. For test rows a to b, training is every row outside a − label_span "
        "to b + label_span + embargo.",
        options={"n_splits": 5, "label_span": 0, "embargo": 0},
        optional=("embargo",),
        sample=_purged,
        edges=(_one_fold_for_each_row, _more_folds_than_rows, _span_past_the_end),
    ),
    Role(
        name="cross_validate",
        area="evaluation",
        meaning="The test MSE of each (train, test) pair, from a fresh make_model() each.",
        data=("make_model", "X", "y", "splits"),
        sample=_validation,
        fewest_rows=2,
        edges=(_rows_drawn_twice,),
        refusable_edges=(_tested_on_training_rows,),
        forms={"splits that can be read only once": "collect = iter"},
        prelude=_RECORDING_MODEL,
        steps="splits = collect(map(split, use.T))\nresult = {call}",
    ),
    Role(
        name="backtest",
        area="evaluation",
        meaning="Row i is forecast(y[:initial + i], horizon), for each origin whose whole "
        "horizon lies in y.",
        data=("forecast", "y"),
        counts=("initial", "horizon"),
        sample=_origins,
        fewest_rows=2,
        most_rows=2600,
        edges=(_one_origin, _no_origin),
        prelude=_RECORDING_FORECAST,
    ),
)
