"""The values that an expression can hold, beside numbers, text and arrays."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from harness.data.draw import Array
from harness.spec import limits

_NUMERIC = (np.ndarray, float, int, np.number, np.bool_)


class BadValue(Exception):
    """An expression asked for something impossible. The evaluator adds the place."""


class TooLarge(BadValue):
    """An expression went past one of the limits."""


@dataclass(frozen=True)
class Record:
    """Named values. It is the only thing that a dot can reach into."""

    fields: Mapping[str, Any]
    # A field that is read only on demand, and a method, are both plain functions.
    lazy: Mapping[str, Callable[..., Any]] = field(default_factory=dict)


class Swept(tuple[Any, ...]):
    """One value for each point of the sweep."""


class _Items(tuple[Any, ...]):
    """A list that is no array. Lists share their items, so only depth bounds what one holds."""

    depth = 1


@dataclass(frozen=True)
class Configured:
    """A role with its options set but no data, as in `cross_validate(ridge(alpha=2), ...)`."""

    role: str
    options: Mapping[str, Any]


def numbers(value: Any) -> Array:
    if isinstance(value, _NUMERIC):
        return np.asarray(value, dtype=float)
    raise BadValue(f"numbers are needed here, but this is {kind_of(value)}.")


def whole(value: Any) -> int:
    number = numbers(value)
    if number.ndim or not float(number).is_integer() or abs(number) > 2**53:
        shown = "an array" if number.ndim else f"{float(number):g}"
        raise BadValue(f"a whole number is needed here, but this is {shown}.")
    return int(number)


def gathered(items: tuple[Any, ...] | list[Any]) -> Any:
    """Numbers, or arrays of one shape, become an array. Anything else stays a list."""
    if all(isinstance(item, _NUMERIC) for item in items):
        shapes = {np.shape(item) for item in items}
        if len(shapes) <= 1:
            require_room(len(items), *next(iter(shapes), ()))
            return np.array(items)
    unlike = _Items(items)
    unlike.depth += max((getattr(i, "depth", 1) for i in items if isinstance(i, tuple)), default=0)
    require_dimensions(unlike.depth)
    return unlike


def require_dimensions(count: int) -> None:
    if count > limits.DIMENSIONS:
        raise TooLarge(f"this has more than {limits.DIMENSIONS} dimensions.")


def require_room(*lengths: float) -> None:
    size = 1.0
    for length in lengths:
        if length < 0:
            raise BadValue(f"a size cannot be negative, but is {length:g}.")
        size *= max(length, 1)
    if size > limits.ARRAY_SIZE:
        raise TooLarge(f"this makes {size:,.15g} numbers; the limit is {limits.ARRAY_SIZE:,}.")


def kind_of(value: Any) -> str:
    if isinstance(value, Record):
        return f"a record of {', '.join([*value.fields, *value.lazy])}"
    if isinstance(value, Configured):
        return f"the role {value.role} with no data"
    if isinstance(value, np.ndarray):
        return f"an array of shape {value.shape}"
    names = {str: "text", type(None): "None", Swept: "a sweep"}
    otherwise = "a list of unlike items" if isinstance(value, tuple) else "a number"
    return names.get(type(value), otherwise)
