"""Data on which careless arithmetic loses its digits."""

from collections.abc import Callable
from typing import Any

import numpy as np

from harness.data.draw import Draw
from harness.data.families.case import Case, Variant, arrays, benign, in_turn, width
from harness.roles import Inputs, Role

Change = Callable[[Draw, Inputs], str | None]


def _powers(draw: Draw, inputs: Inputs, unit: str, choices: tuple[int, ...]) -> Any:
    """A power of ten for the unit, or one for each column."""
    first = draw.choice(choices)
    if unit == "y" or "X" not in inputs:
        return 10.0**first
    others = draw.rng.choice([*choices, first, first, first], width(inputs) - 1)
    return 10.0 ** draw.rng.permutation([first, *others])


def _offset(unit: str, choices: tuple[int, ...] = (2, 3, 4, 5, 6, 7, 8, 9)) -> Change:
    def change(draw: Draw, inputs: Inputs) -> str | None:
        offset = _powers(draw, inputs, unit, choices) * draw.choice((1, 1, -1))
        inputs |= {name: inputs[name] + offset for name in arrays(inputs, unit)}
        return "far from zero" if arrays(inputs, unit) else None

    return change


def _scale(unit: str, choices: tuple[int, ...]) -> Change:
    def change(draw: Draw, inputs: Inputs) -> str | None:
        scale = _powers(draw, inputs, unit, choices)
        inputs |= {name: inputs[name] * scale for name in arrays(inputs, unit)}
        return "on a very small or large scale" if arrays(inputs, unit) else None

    return change


def _collinear(draw: Draw, inputs: Inputs) -> str | None:
    if width(inputs) < 2:
        return None
    gap = 10.0 ** -draw.integer(2, 7)
    for name in arrays(inputs, "x"):
        X = inputs[name] = inputs[name].copy()
        X[:, -1] = X[:, 0] + gap * X[:, -1]
    return "with nearly collinear columns"


def _repeated_column(draw: Draw, inputs: Inputs) -> str | None:
    if width(inputs) < 2:
        return None
    scale = 10.0 ** draw.choice((-8, 8))
    for name in arrays(inputs, "x"):
        inputs[name] = scale * np.column_stack([inputs[name][:, :-1], inputs[name][:, 0]])
    return "with a repeated column, on a very small or large scale"


def _clock(start: float, step: float, label: str) -> Change:
    def change(draw: Draw, inputs: Inputs) -> str | None:
        for name in arrays(inputs, "x"):
            values = inputs[name] = inputs[name].copy()
            rows = len(values)
            ticks = draw.rng.integers(0, 40, rows) + 0.25 if name == "X_new" else np.arange(rows)
            values.reshape(rows, -1)[:, 0] = start + step * ticks
        return label if arrays(inputs, "x") else None

    return change


def _spike(draw: Draw, inputs: Inputs) -> str | None:
    name = draw.choice([name for name in arrays(inputs) if name != "X_new"])
    inputs[name] = inputs[name].copy()
    most = 12 if name.startswith("y") else 6
    inputs[name].flat[draw.integer(0, 2) % inputs[name].size] = 10.0 ** draw.integer(most - 4, most)
    return "with one old spike"


def _small_errors(draw: Draw, inputs: Inputs) -> str | None:
    size = 10.0 ** -draw.integer(3, 7)
    if "y_pred" in inputs:
        inputs["y_pred"] = inputs["y_true"] + size * (inputs["y_pred"] - inputs["y_true"])
    elif "y" in inputs and (features := arrays(inputs, "x")):
        trend = inputs[features[0]].reshape(len(inputs["y"]), -1).sum(axis=1)
        inputs["y"] = trend + size * inputs["y"]
    else:
        return None
    return "with a nearly perfect fit"


def _all_of(*changes: Change) -> Variant:
    def variant(draw: Draw, role: Role, inputs: Inputs) -> Case | None:
        labels = [change(draw, inputs) for change in changes]
        label = ", ".join(dict.fromkeys(filter(None, labels)))
        return Case(inputs, f"data {label}", may_refuse=True) if label else None

    return variant


_SMALL, _LARGE = (-8, -6, -4, -2), (2, 4, 6, 8)
_VARIANTS = (
    _all_of(_offset("x")),
    _all_of(_offset("y")),
    _all_of(_scale("x", _SMALL + _LARGE)),
    _all_of(_scale("y", _SMALL)),
    _all_of(_collinear),
    _all_of(_spike),
    _all_of(_clock(1990, 1, "in years")),
    _all_of(_scale("x", _SMALL), _scale("y", _SMALL)),
    _all_of(_clock(1.7e9, 60, "in Unix timestamps")),
    _all_of(_small_errors),
    _all_of(_scale("x", _LARGE), _scale("y", _LARGE)),
    _all_of(_offset("x"), _offset("y"), _scale("x", _SMALL + _LARGE)),
    _all_of(_repeated_column),
    # The ends of the range, which chance alone might miss.
    _all_of(_scale("x", (-8,)), _scale("y", (8,))),
    _all_of(_scale("x", (8,)), _scale("y", (-8,))),
    _all_of(_offset("x", (8, 9)), _offset("y", (8, 9))),
)


def conditioning(draw: Draw, role: Role, index: int) -> Case:
    return in_turn(_VARIANTS, draw, role, benign(draw, role, (8, 30)), index)
