"""A probe is the user's table with one part changed. The output for the rest must stay the same."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from harness.lookahead.alterations import ALTERATIONS, Column, Rows
from harness.lookahead.entry import Pipeline

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Probe:
    """Steps number the table's distinct times from 0."""

    change: str  # one of ALTERATIONS; "removed"; or "skipped", which removes only step `start`
    start: int = 0  # the first step changed
    stop: int | None = None  # the table ends before this step, to save time
    series: tuple[int, ...] = ()  # if given, only these series are changed
    column: str | None = None  # if given, only this column is altered

    @property
    def alters(self) -> bool:
        return self.change in ALTERATIONS


@dataclass(frozen=True)
class Trial:
    """A probe's table. Rows are numbered, and masks laid out, as in the whole table."""

    frame: pd.DataFrame
    rows: Rows
    untouched: Mask
    judged: Mask  # the untouched rows and, under `sees: past`, the first altered time


class Timeline:
    """The sorted table, by step and by series."""

    def __init__(self, frame: pd.DataFrame, pipeline: Pipeline, name: str, seed: int) -> None:
        self.frame, self.pipeline, self.name, self.seed = frame, pipeline, name, seed % 2**64
        self.step, self.times = frame[pipeline.time].factorize()
        self.steps = len(self.times)
        group = pipeline.group
        self.series = frame[group].factorize()[0] if group else np.zeros(len(frame), np.intp)
        self.series_count = int(self.series.max()) + 1
        self.keys = [pipeline.time, *([group] if group else [])]
        self.columns = {
            name: Column(frame[name]) for name in frame.columns if name not in self.keys
        }
        numbers = [column for column in self.columns.values() if column.is_number]
        self.largest_number = max((max(c.high, -c.low) for c in numbers), default=0.0)
        # How many steps after its own time a row's forbidden values start.
        self.lead = 0 if pipeline.sees == "past" else 1

    def rows_before(self, step: int | None) -> int:
        return len(self.frame) if step is None else int(np.searchsorted(self.step, step))

    def trial(self, probe: Probe) -> Trial:
        length = self.rows_before(probe.stop)
        inside = np.arange(len(self.frame)) < length
        changed = (
            self.step == probe.start if probe.change == "skipped" else self.step >= probe.start
        )
        if probe.series:
            changed &= np.isin(self.series, probe.series)
        untouched = inside & ~changed if probe.series else self.step < probe.start
        if not probe.alters:
            rows = np.flatnonzero(inside & ~changed)
            return Trial(self.frame.take(rows).reset_index(drop=True), rows, untouched, untouched)
        judged = untouched if self.lead or probe.series else self.step <= probe.start
        frame = self._altered(probe, np.flatnonzero(inside & changed), length)
        return Trial(frame, np.arange(length), untouched, judged)

    def _altered(self, probe: Probe, rows: Rows, length: int) -> pd.DataFrame:
        seed = [self.seed, probe.start]
        donors = np.random.default_rng(seed).integers(len(self.frame), size=len(rows))
        columns: dict[str, Any] = {}
        for number, name in enumerate(self.frame.columns):
            if name in self.keys or probe.column not in (None, name):
                columns[name] = self.frame[name].array[:length].copy()
                continue
            spared = 0
            if not self.lead and not probe.series and name in self._attributes:
                spared = self.rows_before(probe.start + 1) - self.rows_before(probe.start)
            columns[name] = self.columns[name].altered(
                probe.change, rows[spared:], length, donors[spared:], [*seed, number + 1]
            )
        dtypes = self.frame.dtypes
        typed = {name: pd.Series(v, dtype=dtypes[name], copy=False) for name, v in columns.items()}
        return pd.DataFrame(typed, copy=False)

    @cached_property
    def _attributes(self) -> set[str]:
        """Columns that never change within a series, such as a sector: known in advance."""
        firsts = np.unique(self.series, return_index=True)[1][self.series]
        return {
            name
            for name, column in self.columns.items()
            if column.values.equals(column.values.take(firsts).reset_index(drop=True))
        }

    def describe(self, probe: Probe) -> str:
        """Name a probe's input, as in "the first 120 rows of prices.csv"."""
        first = self.rows_before(probe.start)
        if probe.change == "removed" and not probe.series:
            return f"the first {first} row{'s' * (first != 1)} of {self.name}"
        length = self.rows_before(probe.stop)
        table = (
            self.name if length == len(self.frame) else f"the first {length} rows of {self.name}"
        )
        if probe.series:
            rows = np.unique(self.series, return_index=True)[1][list(probe.series[:3])]
            names = ", ".join(map(str, self.frame[self.keys[1]].take(rows)))
            part = f"series {names}{' and others' * (len(probe.series) > 3)}"
        elif probe.change == "skipped":
            part = f"the time {self.time_of(first)}"
        else:
            part = f"rows {first} onward"
        if not probe.alters:
            return f"{table} without {part}"
        values = "the values" if probe.column is None else repr(probe.column)
        return f"{table} with {values} in {part} {ALTERATIONS[probe.change]}"

    def time_of(self, row: int) -> str:
        return str(self.times[self.step[row]]).removesuffix(" 00:00:00")

    def locate(self, row: int) -> str:
        series = "".join(f", {key} {self.frame[key].iloc[row]}" for key in self.keys[1:])
        return f"row {row} ({self.time_of(row)}{series})"
