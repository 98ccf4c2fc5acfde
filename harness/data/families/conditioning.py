"""Data on which careless arithmetic loses its digits."""

from collections.abc import Callable
from typing import Any

import numpy as np

from harness.data.draw import Draw
from harness.data.families.case import Case, Variant, arrays, in_turn, paired, width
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


def _collinear(digits: tuple[int, ...]) -> Change:
    def change(draw: Draw, inputs: Inputs) -> str | None:
        if width(inputs) < 2:
            return None
        gap = 10.0 ** -draw.choice(digits)
        for name in arrays(inputs, "x"):
            X = inputs[name] = inputs[name].copy()
            X[:, -1] = X[:, 0] + gap * X[:, -1]
        return "with nearly collinear columns"

    return change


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


def _outlier(*places: float) -> Change:
    def change(draw: Draw, inputs: Inputs) -> str | None:
        if not (names := arrays(inputs, "y")):
            return None
        name = draw.choice(names)
        values = inputs[name] = inputs[name].copy()
        row = round(draw.choice(places) * (len(values) - 1))
        values[row] += draw.choice((1, -1)) * 10.0 ** draw.integer(3, 5) * values.std()
        return "with one gross outlier"

    return change


def _level_shift(draw: Draw, inputs: Inputs) -> str | None:
    names = [name for name in arrays(inputs, "y") or ["X"] if name != "y_train"]
    is_high = np.arange(len(inputs[names[0]])) >= draw.number(0.2, 0.8) * len(inputs[names[0]])
    shift = 10.0 ** draw.integer(5, 9) * (is_high == draw.chance(0.5))
    inputs |= {name: (inputs[name].T + shift).T for name in names}
    return "with a shift in level"


def _scales_apart(draw: Draw, inputs: Inputs) -> str | None:
    names = max(arrays(inputs, "y"), arrays(inputs, "x"), key=len)
    if len(names) < 2:
        return None
    odd_one, scale = draw.choice(names), 10.0 ** draw.choice((-8, 8, -4, 4))
    inputs |= {name: inputs[name] * (scale if name == odd_one else 1 / scale) for name in names}
    return "on scales that differ between the arguments"


# The next four nearly meet a condition under which code may take a shortcut.


def _nearly_even(draw: Draw, inputs: Inputs) -> str | None:
    name = arrays(inputs)[0]
    rows, values = len(inputs[name]), inputs[name].copy()
    values.reshape(rows, -1)[:, 0] = 1 + np.arange(rows) + _slight(draw) * draw.normal(rows)
    inputs[name] = values
    return "in nearly even steps"


def _even_with_holes(draw: Draw, inputs: Inputs) -> str | None:
    name = arrays(inputs)[0]
    rows, values = len(inputs[name]), inputs[name].copy()
    holes = draw.rng.integers(3, rows - 1, 2)
    values.reshape(rows, -1)[:, 0] = np.delete(np.arange(1, rows + 3), holes)[:rows]
    inputs[name] = values
    return "in even steps, with some left out"


def _nearly_standard(draw: Draw, inputs: Inputs) -> str | None:
    gap = _slight(draw)
    for name in arrays(inputs):
        if name in paired(inputs):
            values = inputs[name]
            inputs[name] = (values - values.mean(axis=0)) / values.std(axis=0) * (1 + gap) + gap
    return "that is nearly standardised"


def _nearly_coincident(draw: Draw, inputs: Inputs) -> str | None:
    if "X_new" not in inputs:
        return None
    rows = draw.rng.integers(0, len(inputs["X"]), len(inputs["X_new"]))
    inputs["X_new"] = inputs["X"][rows] + _slight(draw) * draw.normal(*inputs["X_new"].shape)
    return "with new rows beside training rows"


def _slight(draw: Draw) -> float:
    return 10.0 ** -draw.integer(3, 6)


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
    _all_of(_collinear((2, 3, 4, 5, 6, 7))),
    _all_of(_spike),
    _all_of(_clock(1990, 1, "in years")),
    _all_of(_scale("x", _SMALL), _scale("y", _SMALL)),
    _all_of(_clock(1.7e9, 60, "in Unix timestamps")),
    _all_of(_small_errors),
    _all_of(_scale("x", _LARGE), _scale("y", _LARGE)),
    _all_of(_offset("x"), _offset("y"), _scale("x", _SMALL + _LARGE)),
    _all_of(_repeated_column),
    _all_of(_outlier(0, 0.3, 0.7)),
    _all_of(_outlier(1)),
    _all_of(_level_shift),
    _all_of(_scales_apart),
    _all_of(_nearly_even),
    _all_of(_nearly_standard),
    _all_of(_even_with_holes),
    _all_of(_nearly_coincident),
    _all_of(_nearly_coincident, _scale("x", (-8,))),
    # The ends of the range, which chance alone might miss.
    _all_of(_scale("x", (-8,)), _scale("y", (8,))),
    _all_of(_scale("x", (8,)), _scale("y", (-8,))),
    _all_of(_offset("x", (8, 9)), _offset("y", (8, 9))),
)
_ON_LONG_DATA = (
    _all_of(_offset("x", (7, 8)), _offset("y", (7, 8))),
    _all_of(_collinear((6, 7))),
    _all_of(_spike),
    _all_of(_scale("x", (-8, 8)), _scale("y", (-8,))),
)


def conditioning(draw: Draw, role: Role, index: int) -> Case:
    return in_turn(_VARIANTS, _ON_LONG_DATA, draw, role, (8, 30), index)
