"""Data at the edge of a role's definition, or past it. The referee says which."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from harness.data.draw import Draw
from harness.data.families.case import Case, Variant, arrays, in_turn, paired, width
from harness.roles import Inputs, Role
from harness.roles.role import Edge

Constants = Callable[[int], Sequence[float]]  # for so many rows


def _exact(rows: int) -> Sequence[float]:
    return 1.0, 0.0, -3.0


@cache
def _inexact(rows: int) -> Sequence[float]:
    """Constants whose mean over so many rows is not quite the constant, however it is summed."""

    def misses(value: float) -> int:
        values = np.full(rows, value)
        return int(values.mean() != value) + int(values.cumsum()[-1] / rows != value)

    candidates = (0.1, 0.7, 1234.56, 0.3, 1.1, 2.7, 0.9, 98.6, 3.3, 0.19, 1 / 3, 5.9, 100000.1)
    most = max(map(misses, candidates))
    return [value for value in candidates if misses(value) == most]


def _nth(inputs: Inputs, position: int) -> str:
    names = arrays(inputs)
    return names[position % len(names)]


def _constant(values: Constants, position: int | None) -> Variant:
    def variant(draw: Draw, role: Role, inputs: Inputs) -> Case:
        value = draw.choice(values(len(inputs[_nth(inputs, position or 0)])))
        for name in paired(inputs) if position is None else [_nth(inputs, position)]:
            if name in arrays(inputs):
                inputs[name] = inputs[name].copy()
                inputs[name].reshape(len(inputs[name]), -1)[:, -1] = value
        return Case(inputs, "a constant")

    return variant


def _zeros(position: int | None) -> Variant:
    def variant(draw: Draw, role: Role, inputs: Inputs) -> Case:
        places = [draw.choice((0, -1)), draw.integer(0, 5)]
        for name in arrays(inputs) if position is None else [_nth(inputs, position)]:
            inputs[name] = inputs[name].copy()
            inputs[name][np.mod(places, len(inputs[name]))] = 0
        return Case(inputs, "exact zeros")

    return variant


def _repeated_rows(draw: Draw, role: Role, inputs: Inputs) -> Case:
    names = paired(inputs)
    rows = np.arange(len(inputs[names[0]]))
    rows[draw.rng.choice(rows, 3)] = draw.integer(0, 5)
    rows[-2] = rows[-1]
    if draw.chance(0.5):
        names = names[:1]
    return Case(inputs | {name: inputs[name][rows] for name in names}, "repeated rows")


def _ties(draw: Draw, role: Role, inputs: Inputs) -> Case:
    low = draw.choice((-2, 1))
    for name in arrays(inputs):
        inputs[name] = draw.rng.integers(low, low + 5, inputs[name].shape).astype(float)
    return Case(inputs, "small whole numbers, with ties")


def _flags(draw: Draw, role: Role, inputs: Inputs) -> Case:
    for name in arrays(inputs):
        values = inputs[name] = inputs[name].copy()
        column = values.reshape(len(values), -1)[:, 0]
        column[:] = column > np.median(column)
    return Case(inputs, "values that are all 0 or 1")


def _perfect(draw: Draw, role: Role, inputs: Inputs) -> Case | None:
    if "y_pred" not in inputs:
        return None
    kept = draw.choice((0, 0, 2))
    inputs["y_pred"] = np.concatenate([inputs["y_pred"][:kept], inputs["y_true"][kept:]])
    return Case(inputs, "perfect predictions")


def _few_rows(rows: int) -> Variant:
    def variant(draw: Draw, role: Role, inputs: Inputs) -> Case:
        return Case(inputs | {name: inputs[name][:rows] for name in paired(inputs)}, "too few rows")

    return variant


def _square(draw: Draw, role: Role, inputs: Inputs) -> Case | None:
    return _few_rows(width(inputs))(draw, role, inputs) if width(inputs) > 1 else None


def _dependent_columns(draw: Draw, role: Role, inputs: Inputs) -> Case | None:
    if width(inputs) < 2:
        return None
    are_dummies = draw.chance(0.4)
    factor = draw.choice((1, 2, -0.5))
    for name in arrays(inputs, "x"):
        X = inputs[name] = inputs[name].copy()
        if are_dummies:
            X[:, 0] = np.arange(len(X)) % 2
        X[:, -1] = 1 - X[:, 0] if are_dummies else factor * X[:, 0]
    return Case(inputs, "columns that depend on each other")


def _nan(position: int, places: tuple[float, ...]) -> Variant:
    def variant(draw: Draw, role: Role, inputs: Inputs) -> Case:
        name = _nth(inputs, position)
        values = inputs[name] = inputs[name].copy()
        values.flat[round(draw.choice(places) * (values.size - 1))] = np.nan
        return Case(inputs, "a NaN")

    return variant


def _unequal(position: int, keep: int) -> Variant:
    def variant(draw: Draw, role: Role, inputs: Inputs) -> Case | None:
        names = paired(inputs)
        if len(names) < 2:
            return None
        inputs[names[position]] = inputs[names[position]][:keep]
        return Case(inputs, "unequal lengths")

    return variant


def _own(edge: Edge, may_refuse: bool = False) -> Variant:
    return lambda draw, role, inputs: Case(edge(draw, inputs), may_refuse=may_refuse)


_INSIDE, _ENDS = (0.2, 0.35, 0.5), (1, 0, 1, 0.8)
_VARIANTS = (
    _constant(_inexact, 0),
    _zeros(0),
    _nan(1, _INSIDE),
    _unequal(1, -1),
    _ties,
    _few_rows(1),
    _constant(_inexact, None),
    _dependent_columns,
    _nan(0, _INSIDE),
    _constant(_exact, 0),
    _zeros(None),
    _repeated_rows,
    _perfect,
    _constant(_inexact, 1),
    _unequal(0, -1),
    _nan(0, _ENDS),
    _few_rows(2),
    _constant(_exact, None),
    _zeros(1),
    _nan(2, _INSIDE + _ENDS),
    _constant(_inexact, 2),
    _unequal(1, 1),
    _few_rows(3),
    _nan(1, _ENDS),
    _square,
    _flags,
)
_ON_LONG_DATA = (
    _nan(0, _INSIDE),
    _nan(1, _INSIDE),
    _constant(_inexact, 0),
    _zeros(0),
    _unequal(1, -1),
    _dependent_columns,
)


def degenerate(draw: Draw, role: Role, index: int) -> Case:
    own = [*map(_own, role.edges), *(_own(edge, True) for edge in role.refusable_edges)]
    rows = draw.choice((6, 7, 9, 10, 11, 12, 13, 14, 15))  # a mean over 8 or 16 rows is exact
    return in_turn((*own, *_VARIANTS, *own), _ON_LONG_DATA, draw, role, (rows, rows), index)
