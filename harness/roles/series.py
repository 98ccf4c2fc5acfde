"""Baseline forecasts, and features of a time series."""

from collections.abc import Callable

import numpy as np

from harness.data.draw import Array, Draw
from harness.roles.regression import table
from harness.roles.role import Edge, Inputs, Part, Role, with_options


def series(draw: Draw, rows: int) -> Array:
    steps = draw.normal(rows) + draw.choice((0, 0.5, -0.3))
    if rows > 60 or draw.chance(0.4):
        steps = np.diff(steps, prepend=0)  # no trend, and no wandering
    # Neighbours that nearly coincide make a window's spread a matter of conditioning.
    wandering = np.cumsum(steps + 0.1 * np.sign(steps))
    y: Array = draw.choice((1, 10, 0.5)) * (wandering + draw.choice((0, 10, -6)))
    return y


def _history(draw: Draw, rows: int) -> Inputs:
    horizon = draw.option(1, max(2 * rows, 12), (4, 12, 400))
    return {"y": series(draw, rows), "horizon": horizon}


def _seasons(draw: Draw, rows: int) -> Inputs:
    return _history(draw, rows) | {"period": draw.option(1, rows, (7, 24, 400))}


def _with_count(name: str, least: int) -> Callable[[Draw, int], Inputs]:
    def sample(draw: Draw, rows: int) -> Inputs:
        count = draw.option(least, rows - 1, (4, 9, 70))
        return {"y": series(draw, rows), name: count}

    return sample


def _frame(draw: Draw, rows: int) -> Inputs:
    inputs = table(draw, rows)
    horizon = draw.option(1, rows - 1, (4, 60))
    return {"X": inputs["X"], "y": inputs["y"], "horizon": horizon}


def _at_the_length(name: str, beyond: int) -> Edge:
    return lambda draw, inputs: inputs | {name: len(inputs["y"]) + beyond}


def _forecast(name: str, meaning: str, fewest_rows: int = 1) -> Role:
    return Role(
        name=name,
        area="forecasts",
        meaning=meaning,
        data=("y",),
        counts=("horizon",),
        sample=_history,
        fewest_rows=fewest_rows,
    )


def _window(name: str, meaning: str, count: str, least: int) -> Role:
    return Role(
        name=name,
        area="features",
        meaning=meaning,
        data=("y",),
        counts=(count,),
        sample=_with_count(count, least),
        fewest_rows=2,
        edges=(_at_the_length(count, 0), _at_the_length(count, 2), with_options(**{count: 1})),
    )


_WINDOW = "the window that ends at each row. The warm-up is NaN, as is any window that holds one."

ROLES = (
    _forecast("naive", "Repeats the last value."),
    _forecast("mean_forecast", "Repeats the mean of the series."),
    _forecast("drift", "Continues the line from the first value through the last.", fewest_rows=2),
    Role(
        name="seasonal_naive",
        area="forecasts",
        meaning="Repeats the last `period` values.",
        data=("y",),
        counts=("horizon", "period"),
        sample=_seasons,
        edges=(_at_the_length("period", 0), _at_the_length("period", 1)),
    ),
    _window("lags", "Column j is y delayed by j + 1 rows. The warm-up is NaN.", "n_lags", 1),
    _window("rolling_mean", f"The mean of {_WINDOW}", "window", 1),
    _window("rolling_std", f"The standard deviation, with ddof 1, of {_WINDOW}", "window", 2),
    Role(
        name="forecast_frame",
        area="features",
        meaning="(X[:-horizon], y[horizon:], X[-horizon:]): the training rows, their labels, and "
        "the rows still to predict.",
        data=("X", "y"),
        counts=("horizon",),
        fields=("X", "y", "X_new"),
        sample=_frame,
        fewest_rows=2,
        edges=(_at_the_length("horizon", 0),),
        steps="training_rows, labels, rows_to_predict = {call}",
        parts=(Part("training_rows"), Part("labels"), Part("rows_to_predict")),
    ),
)
