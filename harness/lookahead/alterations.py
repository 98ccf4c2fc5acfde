"""Other values for part of a column, of the column's own type."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Rows = NDArray[np.intp]

# "extreme" and "opposite" mirror each other, so one of the two flips any comparison or threshold.
# "shuffled" copies whole rows, which passes a function's own validation where extremes do not.
ALTERATIONS = {
    "extreme": "made extreme",
    "opposite": "made extreme the other way",
    "shuffled": "copied from other rows",
    "missing": "made missing",
    "negated": "negated",
}
MOST_CODES = 12  # a number column with no more distinct values than this holds flags or codes


class Column:
    """One input column, with what its alterations need to know about it."""

    def __init__(self, values: "pd.Series[Any]") -> None:
        self.values = values
        self.is_number = values.dtype.kind in "iuf"
        self.labels = self._labels()
        if self.is_number:
            self.numbers = values.to_numpy(dtype=np.float64, na_value=np.nan)
            finite = self.numbers[np.isfinite(self.numbers)]
            self.low = float(finite.min()) if len(finite) else 0.0
            self.high = float(finite.max(initial=self.low))

    def altered(self, how: str, rows: Rows, length: int, donors: Rows, seed: list[int]) -> Any:
        """The first `length` values, with those in `rows` altered. `donors` are random rows."""
        rng = np.random.default_rng(seed)
        if how == "negated" and self.is_number:
            return self._with_numbers(rows, length, -self.numbers[rows])
        if how in ("extreme", "opposite"):
            if self.labels is not None:
                donors = self._other_labels(*self.labels, rows, rng, how == "extreme")
            elif self.is_number:
                upward = (rng.random() < 0.5) == (how == "extreme")
                return self._with_numbers(rows, length, self._extremes(len(rows), rng, upward))
        sources = np.arange(length)
        # A gap would change the type of integers and booleans, for the past rows too.
        gaps = how == "missing" and self.values.dtype.kind not in "iub"
        sources[rows] = -1 if gaps else donors
        return self.values.array.take(sources, allow_fill=gaps)

    def _labels(self) -> tuple[Rows, Rows] | None:
        """Each row's label number and a row that holds each label, if the values are labels."""
        most = min(MOST_CODES, len(self.values) // 4)
        if self.is_number and self.values.head(1000).nunique() > most:
            return None
        try:
            codes, labels = self.values.factorize(sort=True)
        except TypeError:  # lists, or values with no order
            return None
        if len(labels) < 2 or (self.is_number and len(labels) > most):
            return None
        return codes, np.unique(codes, return_index=True)[1][-len(labels) :]

    @staticmethod
    def _other_labels(
        codes: Rows, holders: Rows, rows: Rows, rng: np.random.Generator, any_other: bool
    ) -> Rows:
        if any_other:
            others: Rows = (codes[rows] + rng.integers(1, len(holders), len(rows))) % len(holders)
            return holders[others]
        far_end: Rows = np.where(codes[rows] < len(holders) / 2, holders[-1], holders[0])
        return far_end

    def _extremes(self, count: int, rng: np.random.Generator, upward: bool) -> NDArray[np.float64]:
        stretch = rng.uniform(0.5, 2, count)
        spread = (self.high - self.low) or abs(self.high) or 1.0
        if upward:
            return np.asarray(self.high + spread * stretch)
        # Prices stay positive, or their logarithms would all be the same NaN.
        return np.asarray(
            self.low / (1 + stretch) if self.low >= 0 else self.low - spread * stretch
        )

    def _with_numbers(self, rows: Rows, length: int, numbers: NDArray[np.float64]) -> Any:
        dtype = self.values.dtype
        plain: Any = getattr(dtype, "numpy_dtype", dtype)
        if plain.kind != "f":
            limits = np.iinfo(plain)
            whole = np.where(numbers > self.high, np.ceil(numbers), np.floor(numbers))
            numbers = np.nan_to_num(whole).clip(limits.min, np.nextafter(limits.max + 1.0, 0))
        values = self.values.array[:length].copy()
        values[rows] = numbers.astype(plain)
        return values
