"""Decides statements from a growing sample, with the error rate shared among all the looks."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from harness.checks.intervals import Interval, mean_interval, median_interval, share_interval
from harness.result import Verdict

ERROR_RATE = 1e-6
GROWTH = 1.4
# A mean's interval rests on the central limit theorem, so it needs a sample of some size.
FIRST_LOOK = {"share": 30, "median": 30, "mean": 200}

Statistic = Literal["mean", "median", "share"]


def looks(of: Statistic, most_draws: int) -> list[int]:
    """The sample sizes at which to decide. They are fixed before any draw is made."""
    sizes = [FIRST_LOOK[of]]
    while sizes[-1] < most_draws:
        sizes.append(int(sizes[-1] * GROWTH))
    return [*sizes[:-1], most_draws]


@dataclass
class Test:
    """Whether the statistic of `values` stands in that relation to `bound`."""

    of: Statistic
    symbol: str
    bound: float = 0.0
    values: list[float] = field(default_factory=list)
    interval: Interval = (np.nan, -np.inf, np.inf)
    verdict: Verdict = "undecided"

    def look(self, error: float) -> None:
        values = np.array(self.values)
        if self.of == "share":
            self.interval = share_interval(int(values.sum()), len(values), error)
        else:
            self.interval = (mean_interval if self.of == "mean" else median_interval)(values, error)
        if len(values) < FIRST_LOOK[self.of]:
            return
        ends = [self._satisfies(end) for end in self.interval[1:]]
        self.verdict = "pass" if all(ends) else "undecided" if any(ends) else "fail"

    def draws_to_settle(self) -> float:
        """Roughly, if the estimate stays where it is."""
        estimate, low, high = self.interval
        reach = high - estimate if estimate < self.bound else estimate - low
        distance = abs(estimate - self.bound)
        needed = len(self.values) * (reach / distance) ** 2 if distance else np.inf
        return max(needed, FIRST_LOOK[self.of])

    def _satisfies(self, value: float) -> bool:
        if value == self.bound:
            return "=" in self.symbol
        return (value < self.bound) == ("<" in self.symbol)
