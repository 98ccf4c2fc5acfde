"""Small tools that faults in several areas share."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from harness import inhouse
from harness.inhouse.validation import Array, require_same_length, vector

# Bases for mixins. The type checker sees a class with the methods that `super()` will find.
if TYPE_CHECKING:
    AnyModel = inhouse.OLS
    AnySplitter = inhouse.KFold
else:
    AnyModel = AnySplitter = object

# Real faults hide above sizes like these, where code starts to work in pieces.
SMALL_BATCH = 256
LARGE_BATCH = 1024


def pair(first: ArrayLike, second: ArrayLike) -> tuple[Array, Array]:
    first, second = vector("the first argument", first), vector("the second argument", second)
    require_same_length("the first argument", first, "the second", second)
    return first, second


def batches(values: Array, size: int) -> list[Array]:
    return np.split(values, range(size, len(values), size))


def with_ones(X: Array) -> Array:
    return np.column_stack([np.ones(len(X)), X])


def is_integer(values: ArrayLike) -> bool:
    return np.asarray(values).dtype.kind in "iu"


def is_series(values: Any) -> bool:
    return hasattr(values, "iloc") and values.ndim == 1


def single_precision(values: ArrayLike) -> Array:
    return np.asarray(values, dtype=np.float32).astype(np.float64)


def truncated_like(result: Array, source: ArrayLike) -> Array:
    """`result` as an integer array would hold it, if `source` is one."""
    return np.trunc(result) if is_integer(source) else result
