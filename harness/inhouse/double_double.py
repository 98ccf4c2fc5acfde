"""Arithmetic to about 32 digits, on pairs of float64 arrays whose sum is the value.

The building blocks are error-free transformations: each returns a rounded result together with
exactly what the rounding lost.
"""

import math
from collections.abc import Iterable

import numpy as np

from .validation import Array

Pair = tuple[Array, Array]


def two_sum(a: Array, b: Array) -> Pair:
    """Knuth's exact sum."""
    rounded = a + b
    b_kept = rounded - a
    return rounded, (a - (rounded - b_kept)) + (b - b_kept)


def two_product(a: Array, b: Array) -> Pair:
    """Dekker's exact product."""
    rounded = a * b
    a_high, a_low = _halves(a)
    b_high, b_low = _halves(b)
    return rounded, ((a_high * b_high - rounded) + a_high * b_low + a_low * b_high) + a_low * b_low


def add(a: Pair, b: Pair) -> Pair:
    high, low = two_sum(a[0], b[0])
    return two_sum(high, low + (a[1] + b[1]))


def multiply(a: Pair, b: Pair) -> Pair:
    high, low = two_product(a[0], b[0])
    return high, low + (a[0] * b[1] + a[1] * b[0])


def quotient(a: Pair, divisor: int) -> Array:
    """`a / divisor`, rounded once."""
    estimate = a[0] / divisor
    high, low = two_product(estimate, np.array(float(divisor)))
    return estimate + ((a[0] - high) - low + a[1]) / divisor


def total(a: Pair) -> Pair:
    """The sum along the last axis."""
    # Passing through a number larger than any partial sum leaves parts that add without error.
    carrier = 4 * np.abs(a[0]).sum(axis=-1, keepdims=True)
    coarse = (a[0] + carrier) - carrier
    return two_sum(coarse.sum(axis=-1), ((a[0] - coarse) + a[1]).sum(axis=-1))


def dot(matrix: Pair, vector: Pair) -> Array:
    """`matrix @ vector`, rounded once."""
    return total(multiply(matrix, vector))[0]


def gram(blocks: Iterable[Pair], scales: Array, length: int) -> Pair:
    """The inner products of the rows of a table that arrives in blocks of columns.

    Each row has `length` entries and is first multiplied by its scale, a power of two that
    brings its norm to at most 1. It is then cut into a coarse, a fine and a leftover slice, so
    short that BLAS multiplies and adds the first two without error (Ozaki's scheme).
    """
    size = len(scales)
    fine_bits = 52 - math.ceil(math.log2(length) / 2)
    products = np.zeros((3 * size, 3 * size))
    for high, low in blocks:
        slices = np.empty((3, *high.shape))
        rest = np.multiply(high, scales[:, None], out=slices[2])
        for part, bits in zip(slices, (26, fine_bits), strict=False):
            carrier = 1.5 * 2.0 ** (52 - bits)
            np.add(rest, carrier, out=part)
            part -= carrier
            rest -= part
        rest += low * scales[:, None]
        stacked = slices.reshape(3 * size, -1)
        products += stacked @ stacked.T
    terms = products.reshape(3, size, 3, size).transpose(1, 3, 0, 2).reshape(size, size, 9)
    return total((terms, np.zeros(1)))


def _halves(a: Array) -> Pair:
    """Veltkamp's split into two numbers of 26 bits, whose products are exact."""
    spread = a * (2.0**27 + 1)
    high = spread - (spread - a)
    return high, a - high
