"""Simple ways in which a wrong answer can follow from the right one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from harness.binding.player import Precision
from harness.checks.comparison import size_of, tight, within
from harness.data.draw import Array

_RELATIONS: dict[str, Callable[[Array, Any], Any]] = {
    "the right one with its sign reversed": lambda right, n: -right,
    "the absolute value of the right one": lambda right, n: abs(right),
    "the square of the right one: a square root is missing": lambda right, n: right**2,
    "the square root of the right one": lambda right, n: np.sqrt(right),
    "1 minus the right one": lambda right, n: 1 - right,
    "the reciprocal of the right one": lambda right, n: 1 / right,
    "the right one times n, the number of rows": lambda right, n: right * n,
    "the right one divided by n, the number of rows": lambda right, n: right / n,
    "the right one divided by 2n, twice the number of rows": lambda right, n: right / (2 * n),
    "the right one times n/(n − 1)": lambda right, n: right * n / (n - 1),
    "the right one times (n − 1)/n": lambda right, n: right * (n - 1) / n,
    "the right one times √(n/(n − 1))": lambda right, n: right * np.sqrt(n / (n - 1)),
    "the right one times √((n − 1)/n)": lambda right, n: right * np.sqrt((n - 1) / n),
    "the right one in reverse order": lambda right, n: right[::-1] if right.ndim else right,
}
_SHIFTS = {"later": (slice(1, None), slice(-1)), "earlier": (slice(-1), slice(1, None))}


@dataclass(frozen=True)
class Pair:
    """The subject's and the referee's answer to one case. They have the same shape."""

    got: Array
    right: Array
    rows: int

    @property
    def digits(self) -> int:
        """How many are right, in the worst item."""
        is_wrong = ~within(self.got, self.right, 0)
        errors = np.nan_to_num(abs(self.got - self.right) / size_of(self.right), nan=1)
        return int(np.clip(-np.log10(np.max(errors, where=is_wrong, initial=1e-16)), 0, 16))


def relations(pairs: Sequence[Pair], precision: Precision) -> Iterator[str]:
    """Each completes "Your result is ...", and holds on every pair."""

    def is_same(got: Array, guess: Any) -> bool:
        return bool(within(got, guess, 10 * tight(guess, precision)).all())

    candidates = dict(_RELATIONS)
    if (factor := _factor(pairs[-1])) is not None:
        candidates[f"the right one times {factor}"] = lambda right, n: right * float(factor)
    for words, relation in candidates.items():
        if all(is_same(p.got, np.asarray(relation(p.right, np.float64(p.rows)))) for p in pairs):
            yield words
    # A flat answer equals any shift of itself.
    if sum(len(np.unique(pair.right)) > 3 for pair in pairs) > len(pairs) / 3:
        for words, (ours, theirs) in _SHIFTS.items():
            shifted = [(pair.got[ours], pair.right[theirs]) for pair in pairs]
            if all(
                is_same(got[np.isfinite(right)], right[np.isfinite(right)])
                for got, right in shifted
            ):
                yield f"the right one, shifted one row {words}"


def _factor(pair: Pair) -> Fraction | str | None:
    if not np.isfinite(pair.right).any():
        return None
    largest = np.nanargmax(abs(pair.right))
    ratio = pair.got.flat[largest] / pair.right.flat[largest]
    if not np.isfinite(ratio) or ratio == 0 or abs(ratio - 1) < 1e-6:
        return None
    simple = Fraction(ratio).limit_denominator(1000)
    return simple if abs(simple - ratio) < 1e-9 * abs(ratio) else f"{ratio:.10g}"
