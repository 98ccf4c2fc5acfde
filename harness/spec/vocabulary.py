"""Every name that an expression may call, beside the roles."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import numpy as np

from harness.data import generators, published
from harness.data.draw import Array
from harness.spec import arithmetic
from harness.spec.values import BadValue, numbers, whole

Group = Literal["generator", "data set", "function", "statement", "mark"]

CONSTANTS = {"pi": np.pi, "nan": np.nan, "inf": np.inf, "true": True, "false": False}
METHODS = ("predict", "transform", "inverse_transform")

# A first parameter with one of these names is filled in by the evaluator.
_SUPPLIED = ("draw", "folder", "call_role")


def _number(value: Any) -> float:
    if numbers(value).ndim:
        raise BadValue("one number is needed here, but this is an array.")
    return float(value)


_CONVERTERS: dict[Any, Callable[[Any], Any]] = {
    int: whole,
    int | None: lambda value: None if value is None else whole(value),
    float: _number,
    Array: numbers,
    str: str,
}


@dataclass(frozen=True)
class Function:
    call: Callable[..., Any]
    group: Group
    fields: tuple[str, ...] = ()  # of its result, or of each item of it
    manual: str = ""  # by default, the docstring

    @cached_property
    def supplied(self) -> str:
        first = next(iter(inspect.signature(self.call).parameters), "")
        return first if first in _SUPPLIED else ""

    @cached_property
    def signature(self) -> inspect.Signature:
        parameters = list(inspect.signature(self.call).parameters.values())
        return inspect.Signature(parameters[bool(self.supplied) :])

    def converted(
        self, data: list[Any], options: dict[str, Any]
    ) -> tuple[list[Any], dict[str, Any]]:
        """The arguments, each as the type that its parameter is annotated with."""
        converters = list(self._converters.values())
        return (
            [converters[min(i, len(converters) - 1)](value) for i, value in enumerate(data)],
            {name: self._converters[name](value) for name, value in options.items()},
        )

    @cached_property
    def _converters(self) -> dict[str, Callable[[Any], Any]]:
        return {
            name: _CONVERTERS.get(parameter.annotation, lambda value: value)
            for name, parameter in self.signature.parameters.items()
        }


def one_step_ahead(call_role: Any, forecast: Any, y: Array, every: int = 1) -> Array:
    """The forecast of each of y[1::every], from the rows before it. For example, of `naive`."""
    if call_role is None:
        raise BadValue("this calls a role, so it belongs under 'let'.")
    predict = call_role.forecaster(forecast, 1)
    return np.array([predict(y[:origin])[0] for origin in range(1, len(y), every)])


def nist(folder: Path, name: str) -> Any:
    """A NIST regression set, such as 'Norris', with its certified values. Needs --data."""
    return published.nist(folder, name)


def spy(folder: Path, start: str, end: str) -> Any:
    """Daily SPY prices between two dates such as '2010-01-04', both included. Needs --data."""
    return published.spy(folder, start, end)


def m4_hourly(folder: Path) -> Any:
    """The 414 hourly series of the M4 competition, as a list. Needs --data."""
    return published.m4_hourly(folder)


def _statement(manual: str, parameters: Callable[..., None]) -> Function:
    """The loader rewrites these as comparisons, so only their parameters matter."""
    return Function(parameters, "statement", manual=manual)


def _mark(style: str, manual: str) -> Function:
    def mark(x: Array, y: Array) -> tuple[str, Array, Array]:
        return style, x, y

    return Function(mark, "mark", manual=manual)


def folds(splits: Any) -> tuple[str, Any]:
    """The training and test rows of each split."""
    return "cells", splits


FUNCTIONS: dict[str, Function] = {
    **{
        call.__name__: Function(call, "generator")
        for call in (
            *(generators.integers, generators.numbers, generators.one_of, generators.normal),
            *(generators.uniform, generators.permutation, generators.random_walk),
        )
    },
    "predictions": Function(generators.predictions, "generator", ("y_true", "y_pred")),
    "trend": Function(generators.trend, "generator", ("x", "X", "y")),
    "regression": Function(
        generators.regression, "generator", ("X", "y", "X_new", "y_new", "coef", "intercept")
    ),
    "houses": Function(published.houses, "data set", ("area", "price")),
    "longley": Function(published.longley, "data set", ("X", "y")),
    "macrodata": Function(published.macrodata, "data set", ("realgdp", "realcons", "unemp", "cpi")),
    "nile": Function(published.nile, "data set"),
    "sunspots": Function(published.sunspots, "data set"),
    "nist": Function(nist, "data set", ("X", "y", "coefficients", "standard_errors", "r2")),
    "spy": Function(spy, "data set", ("open", "high", "low", "close", "volume")),
    "m4_hourly": Function(m4_hourly, "data set", ("train", "test")),
    **{name: Function(call, "function") for name, call in arithmetic.FUNCTIONS.items()},
    "one_step_ahead": Function(one_step_ahead, "function"),
    "increasing": _statement("Each item is above the one before.", lambda x: None),
    "decreasing": _statement("Each item is below the one before.", lambda x: None),
    "never_rises": _statement("No item is above the one before.", lambda x: None),
    "never_falls": _statement("No item is below the one before.", lambda x: None),
    "close": _statement("x is within that margin of `to`.", lambda x, to, within: None),
    "rounds_to": _statement(
        "x rounds to a published figure, or to a list of them, at the digits as typed.",
        lambda x, figure: None,
    ),
    "points": _mark("points", "A scatter of points."),
    "curve": _mark("line", "A line through the points, in order of x."),
    "folds": Function(folds, "mark"),
}
