"""Scores of a prediction."""

from typing import Any

import numpy as np

from harness.data.draw import Array, Draw
from harness.roles.role import Inputs, Part, Role, dimensionless


def predictions(draw: Draw, rows: int) -> Inputs:
    """From nearly perfect to worse than the mean, with bias and either sign."""
    spread = draw.choice((1, 10, 0.5, 200))
    y_true = spread * (draw.normal(rows) + draw.choice((0, 5, -5, 1)))
    gain, bias = draw.choice((1, 1, 0.5, -1, 2)), draw.choice((0, 0.3, -2))
    errors = draw.choice((0.5, 0.05, 3, 0.003)) * draw.normal(rows) + bias
    if draw.chance(0.2):
        errors[draw.count(0, rows - 1)] *= 30
    if draw.chance(0.15):  # one percentage error is then huge
        y_true[draw.count(0, rows - 1)] *= 1e-4
    return {"y_true": y_true, "y_pred": gain * y_true + spread * errors}


def _predictions_with_history(draw: Draw, rows: int) -> Inputs:
    inputs = predictions(draw, rows)
    period = draw.option(1, rows - 1, (12,))
    history: Array = np.cumsum(draw.normal(period + draw.count(1, rows + 10)))
    return inputs | {"y_train": history * draw.choice((1, 20)), "period": period}


def _history_of_one_season(draw: Draw, inputs: Inputs) -> Inputs:
    return inputs | {"y_train": inputs["y_train"][: inputs["period"]]}


def _seasons_all_alike(draw: Draw, inputs: Inputs) -> Inputs:
    return inputs | {"y_train": np.tile(inputs["y_train"][: inputs["period"]], 3)}


def _opposite_values(draw: Draw, inputs: Inputs) -> Inputs:
    return inputs | {"y_pred": -inputs["y_true"]}


def _on_a_line(draw: Draw, inputs: Inputs) -> Inputs:
    return inputs | {"y_pred": 0.7 * inputs["y_true"] + draw.choice((0, 2))}


def _just_off_a_constant(draw: Draw, inputs: Inputs) -> Inputs:
    y_true = np.full_like(inputs["y_true"], 2.5)
    return inputs | {"y_true": y_true, "y_pred": y_true + 1e-9 * draw.normal(len(y_true))}


def _metric(name: str, meaning: str, **details: Any) -> Role:
    usual: dict[str, Any] = {
        "data": ("y_true", "y_pred"),
        "sample": predictions,
        "edges": (_opposite_values, _on_a_line, _just_off_a_constant),
    }
    return Role(name=name, area="metrics", meaning=meaning, **(usual | details))


_SCORE = (Part("result", scale=dimensionless),)

ROLES = (
    _metric("sse", "The sum of squared errors."),
    _metric("mse", "The mean squared error."),
    _metric("rmse", "The square root of the mean squared error."),
    _metric("mae", "The mean absolute error."),
    _metric("r2", "1 − SSE/SST, with SST about the mean of y_true.", fewest_rows=2, parts=_SCORE),
    _metric("correlation", "Pearson's correlation.", fewest_rows=2, parts=_SCORE),
    _metric("mape", "The mean of abs(error)/abs(y_true), as a fraction."),
    _metric("smape", "The mean of 2·abs(error)/(abs(y_true) + abs(y_pred)), from 0 to 2."),
    _metric(
        "mase",
        "The MAE, over the MAE of the seasonal naive forecast within y_train.",
        data=("y_true", "y_pred", "y_train"),
        options={"period": 1},
        optional=("period",),
        sample=_predictions_with_history,
        edges=(_history_of_one_season, _seasons_all_alike),
    ),
)
