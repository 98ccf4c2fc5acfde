"""The source of randomness for one case."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Choice = TypeVar("Choice")

# Hypothesis mixes in constants from whatever code is imported, except those below 100.
# Staying under that keeps a spec's cases the same whichever specs ran before it.
TOP_DIAL = 99


class Draw:
    """The first decisions follow `dials`, where 0 is the simplest. `rng` makes all the others."""

    def __init__(self, rng: np.random.Generator, dials: Sequence[int] = ()) -> None:
        self.rng = rng
        self._dials = list(reversed(dials))

    def integer(self, low: int, high: int) -> int:
        """Both ends are included."""
        return min(low + int(self._share() * (high - low + 1)), high)

    def count(self, low: int, high: int) -> int:
        """As `integer`, but the ends come up more often, since mistakes gather there."""
        return min(max(low + int((1.3 * self._share() - 0.15) * (high - low + 1)), low), high)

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
