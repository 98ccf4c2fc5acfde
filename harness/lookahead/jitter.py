"""Measured rounding noise, for ill-conditioned outputs.

Before version 3, pandas centres a rolling skew on the whole column's mean. That cancels on paper,
but in floats the future then moves the past by 1e-4 or more. So does a change of last digits.
"""

from collections.abc import Callable
from contextlib import suppress

import numpy as np
import pandas as pd

from harness.lookahead.alterations import Rows
from harness.lookahead.outputs import NoAnswer, Output, Values
from harness.lookahead.probes import Mask, Timeline, Trial

# Inputs are scaled in even steps, so a smooth output moves along a line and the rest is rounding.
# All runs go one way and keep equal values equal, so `x == 1` is alike in each.
NUDGES = range(1, 6)
STEP, FLOAT32_STEP = 1e-10, 1e-5


class Jitter:
    """For each output column and row, the most rounding seen in nudged runs."""

    def __init__(
        self, timeline: Timeline, run: Callable[[pd.DataFrame, str, Rows], Output]
    ) -> None:
        self.timeline, self.run = timeline, run
        self.seen: dict[str, Values] = {}

    def at(self, name: str, rows: Rows) -> Values:
        if name not in self.seen:
            return np.zeros(len(rows))
        return np.asarray(self.seen[name][rows])

    def measure(self, trial: Trial, description: str, names: list[str]) -> None:
        """Learn from one table. Integers are nudged too, if the function takes them as floats."""
        frame, columns = trial.frame, self.timeline.columns
        numbers = [n for n, column in columns.items() if column.is_number and column.labels is None]
        floats = [name for name in numbers if frame[name].dtype.kind == "f"]
        for nudged in filter(None, dict.fromkeys([tuple(numbers), tuple(floats)])):
            with suppress(NoAnswer):
                told = f"{description}, with its last digits changed"
                outputs = [self.run(_nudge(frame, nudged, n), told, trial.rows) for n in NUDGES]
                self._learn(outputs, trial.judged, names)
                return

    def _learn(self, outputs: list[Output], judged: Mask, names: list[str]) -> None:
        if not all(np.array_equal(output.rows, outputs[0].rows) for output in outputs):
            return
        at = np.flatnonzero(judged[outputs[0].rows])
        rows = outputs[0].rows[at]
        for name in names:
            runs = [output.columns.get(name) for output in outputs]
            floats = [run[at] for run in runs if run is not None and run.dtype.kind == "f"]
            if len(floats) < len(runs) or not len(rows):
                continue
            with np.errstate(invalid="ignore"):
                bends = np.nan_to_num(np.abs(np.diff(floats, 2, axis=0)).max(axis=0), posinf=0)
            seen = self.seen.setdefault(name, np.zeros(len(self.timeline.frame)))
            # The median covers rows whose runs agree by luck.
            seen[rows] = np.maximum(seen[rows], np.maximum(bends, np.median(bends)))


def _nudge(frame: pd.DataFrame, names: tuple[str, ...], steps: int) -> pd.DataFrame:
    nudged = frame.copy()
    for name in names:
        step = FLOAT32_STEP if frame[name].dtype == np.float32 else STEP
        nudged[name] = frame[name] * (1 + steps * step)
    return nudged
