"""Faults in cross-validation and backtesting."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from harness import inhouse
from harness.inhouse.evaluation import Model
from harness.inhouse.validation import Array, vector

from .common import is_series
from .registry import fault

MakeModel = Callable[[], Model]
Pairs = Iterable[tuple[ArrayLike, ArrayLike]]
Forecast = Callable[[Array, int], ArrayLike]


@fault("cross_validate", "formula")
def cross_validate_scores_training_rows(
    make_model: MakeModel, X: ArrayLike, y: ArrayLike, splits: Pairs
) -> Array:
    """scores each model on its training rows instead of its test rows"""
    return inhouse.cross_validate(make_model, X, y, [(train, train) for train, _ in splits])


@fault("cross_validate", "state")
def cross_validate_reuses_one_model(
    make_model: MakeModel, X: ArrayLike, y: ArrayLike, splits: Pairs
) -> Array:
    """refits one model for every split instead of making a fresh one"""
    model = make_model()
    return inhouse.cross_validate(lambda: model, X, y, splits)


@fault("cross_validate", "look-ahead")
def cross_validate_trains_on_all_other_rows(
    make_model: MakeModel, X: ArrayLike, y: ArrayLike, splits: Pairs
) -> Array:
    """trains on every row outside the test rows, whichever training rows it is given"""
    rows = np.arange(np.size(y))
    widened = [(np.setdiff1d(rows, test), test) for _, test in splits]
    return inhouse.cross_validate(make_model, X, y, widened)


@fault("cross_validate", "look-ahead")
def cross_validate_scales_before_split(
    make_model: MakeModel, X: ArrayLike, y: ArrayLike, splits: Pairs
) -> Array:
    """standardises the features over all rows, test rows included, before it splits them"""
    return inhouse.cross_validate(make_model, inhouse.Scaler().fit(X).transform(X), y, splits)


@fault("cross_validate", "form")
def cross_validate_targets_by_label(
    make_model: MakeModel, X: ArrayLike, y: Any, splits: Pairs
) -> Array:
    """looks row numbers up as index labels when y is a Series"""
    targets = y.loc[np.arange(len(y))] if is_series(y) else y
    return inhouse.cross_validate(make_model, X, targets, splits)


@fault("cross_validate", "aggregation")
def cross_validate_running_mean(
    make_model: MakeModel, X: ArrayLike, y: ArrayLike, splits: Pairs
) -> Array:
    """reports the mean score of the splits so far instead of each split's own"""
    scores = inhouse.cross_validate(make_model, X, y, splits)
    return np.asarray(scores.cumsum() / np.arange(1, len(scores) + 1))


@fault("backtest", "look-ahead")
def backtest_sees_the_answer(forecast: Forecast, y: ArrayLike, initial: int, horizon: int) -> Array:
    """includes in each history the first value to be forecast"""
    y = vector("y", y)
    return inhouse.backtest(
        lambda past, steps: forecast(y[: len(past) + 1].copy(), steps), y, initial, horizon
    )


@fault("backtest", "look-ahead")
def backtest_steps_on_true_values(
    forecast: Forecast, y: ArrayLike, initial: int, horizon: int
) -> Array:
    """forecasts one step at a time, from true values that lie after the origin"""
    single_steps = inhouse.backtest(forecast, y, initial, 1)[:, 0]
    return np.lib.stride_tricks.sliding_window_view(single_steps, horizon).copy()


@fault("backtest", "boundary")
def backtest_loses_last_origin(
    forecast: Forecast, y: ArrayLike, initial: int, horizon: int
) -> Array:
    """leaves out the last origin whose horizon fits"""
    return inhouse.backtest(forecast, y, initial, horizon)[:-1]


@fault("backtest", "formula")
def backtest_sliding_window(forecast: Forecast, y: ArrayLike, initial: int, horizon: int) -> Array:
    """shows each forecast only the last `initial` values instead of the whole history"""
    return inhouse.backtest(
        lambda past, steps: forecast(past[-initial:], steps), y, initial, horizon
    )
