"""Telling a changed value from rounding noise, on each output column's own scale."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from harness.lookahead.alterations import Rows
from harness.lookahead.outputs import Values


@dataclass(frozen=True)
class Tolerance:
    """Shares of a column's spread and of a value's size."""

    spread: float
    size: float


# At equal lengths the past goes through the same arithmetic, so hardly any noise is possible.
SAME_LENGTH = Tolerance(spread=1e-10, size=1e-14)
# At another length, libraries sum in other blocks, perhaps in float32 behind a float64 result.
OTHER_LENGTH = Tolerance(spread=1e-4, size=2e-6)


class Scale:
    """An output column's size and precision. Medians keep one huge value from hiding a leak."""

    def __init__(self, values: Values, largest_input: float = 0.0) -> None:
        finite = values[np.isfinite(values)]
        self.size = _typical(finite)
        self.spread = _typical(finite - np.median(finite)) if len(finite) else 0.0
        with np.errstate(over="ignore"):
            self.is_float32 = bool((finite.astype(np.float32) == finite).all())
        self.grain = _grain(finite).min(initial=np.inf)
        self.is_count = self.grain >= 1 and not (self.is_float32 and self.size > 2**23)
        self.nearly_zero = min(1e-14 * largest_input, 1e-9)

    def within_jitter(self, gap: Values, jitter: Values) -> Values:
        """Which gaps are of the order of what last digits alone do to the same rows."""
        # A few runs can understate jitter a lot. But flipped ties are large, and get less margin.
        margin = np.clip(300 * jitter, None, np.maximum(10 * jitter, 0.01 * self.spread))
        return np.asarray(gap <= margin)

    def beyond_noise(self, expected: Values, got: Values, tolerance: Tolerance) -> Values:
        """Which of these unequal floats differ by more than rounding can explain."""
        gap = np.abs(expected - got)
        real = gap > self._allowance(expected, OTHER_LENGTH if self.is_float32 else tolerance)
        # Where large terms cancel, what is left moves in steps of their last digit.
        slight = gap <= np.maximum(self._allowance(expected, OTHER_LENGTH), self.nearly_zero)
        real[slight] &= gap[slight] > 8 * np.minimum(self.grain, _grain(got[slight]))
        if self.is_count:
            real |= (got == np.rint(got)) & (np.abs(expected) < 2**53)
        return np.asarray(real | ~np.isfinite(gap))

    def _allowance(self, values: Values, tolerance: Tolerance) -> Values:
        size = np.abs(values) + self.size
        return np.asarray(tolerance.spread * self.spread + tolerance.size * size)


def unequal(expected: Values, got: Values) -> Rows:
    """The positions that differ at all. Missing equals missing."""
    if expected.dtype.kind == got.dtype.kind != "O":
        at = np.flatnonzero(expected != got)
        return at[~(pd.isna(expected[at]) & pd.isna(got[at]))] if len(at) else at
    absent, absent_now = pd.isna(expected), pd.isna(got)
    differs = absent != absent_now
    both = ~(absent | absent_now)
    differs[both] = expected[both].astype(object) != got[both].astype(object)
    return np.flatnonzero(differs)


def _grain(values: Values) -> Values:
    """What each value's lowest set bit is worth."""
    fractions, exponents = np.frexp(np.nan_to_num(values))
    bits = np.ldexp(fractions, 53).astype(np.int64)
    return np.where(bits == 0, np.inf, np.ldexp((bits & -bits).astype(float), exponents - 53))


def _typical(values: Values) -> float:
    sizes = np.abs(values[values != 0])
    return float(np.median(sizes)) if len(sizes) else 0.0
