"""Turns callers' input into float64 arrays and plain numbers, or says why it cannot."""

import math
from collections.abc import Sized
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]


def vector(name: str, values: ArrayLike, *, allow_nan: bool = False) -> Array:
    """A flat array. It may share memory with `values`: copy it before keeping or changing it."""
    return _require_finite(name, unscanned_vector(name, values), allow_nan)


def unscanned_vector(name: str, values: ArrayLike) -> Array:
    """Like `vector`, but without the pass over the data that looks for NaN and infinity."""
    array = _numbers(name, values)
    if array.ndim == 1:
        return array
    if array.shape[1:] == (1,):
        return array[:, 0]
    raise ValueError(f"{name} must be flat or a single column, but has shape {array.shape}")


def matrix(
    name: str, values: ArrayLike, *, columns: int | None = None, allow_nan: bool = False
) -> Array:
    """An (n, p) array, with flat input as one column. It may share memory with `values`."""
    array = _numbers(name, values)
    if array.ndim == 1:
        array = array[:, None]
    if array.ndim != 2:
        raise ValueError(f"{name} must have rows and columns, but has shape {array.shape}")
    if columns is not None and array.shape[1] != columns:
        raise ValueError(f"{name} must have {columns} column(s), but has {array.shape[1]}")
    return _require_finite(name, array, allow_nan)


def features_and_target(
    X: ArrayLike, y: ArrayLike, *, columns: int | None = None, allow_nan: bool = False
) -> tuple[Array, Array]:
    X = matrix("X", X, columns=columns, allow_nan=allow_nan)
    y = vector("y", y, allow_nan=allow_nan)
    require_same_length("X", X, "y", y)
    return X, y


def require_same_length(name: str, values: Sized, other_name: str, other: Sized) -> None:
    if len(values) != len(other):
        raise ValueError(
            f"{name} and {other_name} must have the same length, "
            f"but have {len(values)} and {len(other)} rows"
        )


def require_rows(name: str, values: Sized, at_least: int, purpose: str) -> None:
    if len(values) < at_least:
        raise ValueError(f"{name} needs at least {at_least} rows {purpose}, but has {len(values)}")


def require_fitted(model: object, attribute: str) -> None:
    if not hasattr(model, attribute):
        raise ValueError(f"this {type(model).__name__} is not fitted: call fit first")


def integer(name: str, value: object, at_least: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or value < at_least:
        raise ValueError(f"{name} must be an integer of at least {at_least}, but is {value!r}")
    return int(value)


def non_negative(name: str, value: object) -> float:
    if isinstance(value, int | float | np.integer | np.floating) and 0 <= float(value) < math.inf:
        return float(value)
    raise ValueError(f"{name} must be a finite number of at least 0, but is {value!r}")


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise ValueError(f"{name} must be True or False, but is {value!r}")
    return bool(value)


def _numbers(name: str, values: ArrayLike) -> Array:
    try:
        array = _to_float64(np.asarray(values))
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must be an array of real numbers: {error}") from error
    if array.size == 0:
        raise ValueError(f"{name} is empty: it has shape {array.shape}")
    if type(values) is not np.ndarray and isinstance(values, np.ma.MaskedArray):
        array = np.where(values.mask, np.nan, array)
    return array


def _require_finite(name: str, array: Array, allow_nan: bool) -> Array:
    valid = ~np.isinf(array) if allow_nan else np.isfinite(array)
    if np.count_nonzero(valid) < array.size:
        position = np.argwhere(~valid)[0].tolist()
        raise ValueError(f"{name} must be finite, but holds {array[~valid][0]} at {position}")
    return array


def _to_float64(array: NDArray[Any]) -> Array:
    if array.dtype.kind not in "fiubO":
        raise TypeError(f"its type is {array.dtype}")
    floats = array.astype(np.float64, copy=False)
    if array.dtype.kind in "iu" and array.itemsize == 8:
        # Rounding would silently merge neighbouring integers, such as nanosecond timestamps.
        for value in array[np.abs(floats) >= 2.0**53].tolist():
            if float(value) != value:
                raise ValueError(f"float64 would round {value}; subtract an offset or cast it")
    return floats
