"""Small float64 tools that keep offsets and extreme scales from costing digits."""

import math

import numpy as np

from .validation import Array

EPS = 2.0**-52

# A decorator, for functions whose NaN or infinity is the answer and needs no warning as well.
quiet = np.errstate(all="ignore")


def central_value(values: Array) -> Array:
    """The median of a sample of the rows.

    Unlike a mean it is one of the values, so subtracting it from a constant leaves exactly 0.
    """
    sample = np.sort(values[:: 1 + len(values) // 256], axis=0)
    middle: Array = sample[len(sample) // 2]
    return middle


def binary_scale(magnitude: float) -> float:
    """The power of two that brings `magnitude` just below 1. Multiplying by it is exact."""
    return math.ldexp(1.0, min(-math.frexp(magnitude)[1], 1023))


def safely_in_range(squares: float) -> bool:
    """Whether a sum of squares is far enough from both ends of float64 to multiply by another."""
    return 1e-140 < squares < 1e140


def scaled_squares(values: Array) -> tuple[float, float]:
    """The sum of (values·scale)², and a scale at which it neither overflows nor underflows."""
    squares = float(values.dot(values))
    if safely_in_range(squares):
        return squares, 1.0
    scale = binary_scale(np.abs(values).max())
    values = values * scale
    return float(values.dot(values)), scale


def root_mean_square(values: Array) -> float:
    squares, scale = scaled_squares(values)
    return math.sqrt(squares / len(values)) / scale


def row_norms(rows: Array) -> Array:
    return np.asarray(np.hypot.reduce(rows, axis=1, initial=0.0))
