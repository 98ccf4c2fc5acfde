"""The source of randomness for one case."""

from collections.abc import Sequence
from typing import Self, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Choice = TypeVar("Choice")

# Hypothesis mixes in constants from whatever code is imported, except those below 100.
# Staying under that keeps a spec's cases the same whichever specs ran before it.
TOP_DIAL = 99
BOLDEST = 400


class Draw:
    """The first decisions follow `dials`, where 0 is the simplest. `rng` makes all the others."""

    def __init__(self, rng: np.random.Generator, dials: Sequence[int] = ()) -> None:
        self.rng = rng
        self._dials = list(reversed(dials))
        self.is_bold = False

    def bold(self) -> Self:
        """From here on, windows, horizons and their like are long."""
        self.is_bold = True
        return self

    def integer(self, low: int, high: int) -> int:
        """Both ends are included."""
        return min(low + int(self._share() * (high - low + 1)), high)

    def count(self, low: int, high: int) -> int:
        """As `integer`, but the ends come up more often, since mistakes gather there."""
        return min(max(low + int((1.3 * self._share() - 0.15) * (high - low + 1)), low), high)

    def option(self, low: int, high: int, limits: Sequence[int]) -> int:
        """A count that stays under one of `limits`, unless the draw is bold."""
        if self.is_bold:
            high = min(high, BOLDEST)
            return self.count(max(low, high // 2), max(low, high))
        return self.count(low, max(low, min(high, self.choice(limits))))

    def number(self, low: float, high: float) -> float:
        return low + self._share() * (high - low)

    def choice(self, choices: Sequence[Choice]) -> Choice:
        return choices[self.integer(0, len(choices) - 1)]

    def chance(self, probability: float) -> bool:
        return self._share() > 1 - probability

    def normal(self, *shape: int) -> Array:
        return self.rng.standard_normal(shape)

    def _share(self) -> float:
        return self._dials.pop() / TOP_DIAL if self._dials else self.rng.random()
