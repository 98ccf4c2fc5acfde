"""Arrays of rationals. Every float is one, so nothing here rounds until the answer leaves."""

from typing import Any

import gmpy2
import numpy as np
from numpy.typing import NDArray

from harness.data.draw import Array
from harness.oracles.open_answer import HOLDS_NAN, Undefined
from harness.oracles.shaking import noise

Rationals = NDArray[np.object_]
Integers = NDArray[np.object_]

NAN = gmpy2.mpfr("nan")
_ROOTS = gmpy2.context(precision=200)
_rational = np.frompyfunc(gmpy2.mpq, 1, 1)
_integer = np.frompyfunc(gmpy2.mpz, 1, 1)
_divided = np.frompyfunc(gmpy2.divexact, 2, 1)
_rational_or_nan = np.frompyfunc(lambda v: gmpy2.mpq(v) if np.isfinite(v) else NAN, 1, 1)


def exact(values: Any, *, allow_nan: bool = False) -> Rationals:
    floats = np.asarray(values, dtype=float)
    if floats.size == 0:
        raise Undefined("the input is empty")
    is_finite = np.isfinite(floats).all()
    if not is_finite and not allow_nan:
        raise Undefined(HOLDS_NAN)
    return np.asarray((_rational if is_finite else _rational_or_nan)(floats), dtype=object)


def same_length(first: Any, second: Any) -> None:
    if len(first) != len(second):
        raise Undefined("the lengths differ")


def rounded(values: Any) -> Array:
    return np.asarray(values, dtype=object).astype(float)


def root(value: Any) -> Any:
    """Good to 60 digits."""
    return gmpy2.mpq(_ROOTS.sqrt(value)) if gmpy2.is_finite(value) else NAN


def mean(values: Rationals) -> Any:
    return values.sum(axis=0) / len(values)


def shaken_by_column(values: Rationals, least: Any = 0) -> Rationals:
    """During a rerun, each value moves by a few ulps of its column's largest, or of `least`.

    That is the error which a stable solver commits, even on the column's small values.
    """
    if (moves := noise(values.shape)) is None:
        return values
    shaken: Rationals = values + exact(moves) * np.maximum(np.abs(values).max(axis=0), least)
    return shaken


def whole(values: Rationals) -> tuple[Integers, Any]:
    """Numerators over one denominator. Their sums need no reducing, which is the slow part."""
    denominator = gmpy2.lcm(*{value.denominator for value in values.ravel().tolist()})
    return _integer(values * denominator), gmpy2.mpq(denominator)


def inverse(gram: Rationals) -> tuple[Integers, Any, list[int]]:
    """The inverse of a Gram matrix on a largest set of independent columns, and that set.

    The inverse comes as numerators and their denominator. Its other rows and columns are 0,
    which makes it a generalised inverse.
    """
    (swept, scale), kept, determinant = whole(gram), [], gmpy2.mpz(1)
    for k in range(len(gram)):
        pivot, row = swept[k, k], swept[k].copy()
        if pivot == 0:
            continue
        kept.append(k)
        # Bareiss's step: every entry is a minor, so the division leaves no remainder.
        swept = _divided(swept * pivot - np.outer(row, row), determinant)
        swept[k], swept[:, k] = row, row
        swept[k, k], determinant = -determinant, pivot
    result = np.full(gram.shape, gmpy2.mpz(0), dtype=object)
    result[np.ix_(kept, kept)] = -swept[np.ix_(kept, kept)]
    return result, determinant / scale, kept
