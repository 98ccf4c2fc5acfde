"""Runs probes and compares each output with the output on the whole table."""

from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from harness.lookahead import noise
from harness.lookahead.alterations import Rows
from harness.lookahead.jitter import Jitter
from harness.lookahead.outputs import (
    Matching,
    NoAnswer,
    Output,
    Values,
    as_slice,
    match,
    plain_values,
)
from harness.lookahead.probes import Mask, Probe, Timeline, Trial
from harness.lookahead.subject import Subject

ROW_KEPT = "(whether the row is kept)"  # judged like one more output column


@dataclass(frozen=True)
class Difference:
    """The first row at which a column changed."""

    row: int
    expected: object
    got: object


@dataclass
class Outcome:
    differences: dict[str, Difference] = field(default_factory=dict)
    problem: str = ""  # why the function gave no answer
    compared: bool = False  # whether any computed value was there to compare
    absent: list[str] = field(default_factory=list)  # flag columns that were not produced


class Prober:
    def __init__(
        self, subject: Subject, timeline: Timeline, answer: pd.DataFrame, matching: Matching
    ) -> None:
        self.subject, self.timeline, self.matching = subject, timeline, matching
        frame = timeline.frame
        self.everywhere = np.ones(len(frame), dtype=bool)
        self.whole = match(answer, frame, np.arange(len(frame)), timeline.keys, matching)
        self.position = np.full(len(frame), -1)
        self.position[self.whole.rows] = np.arange(len(self.whole.rows))
        self.copied = self._copied_columns()
        self.computed = [name for name in self.whole.columns if name not in self.copied]
        self.has_value = np.zeros(len(frame), dtype=bool)
        self.has_value[self.whole.rows] = np.any(
            [pd.notna(self.whole.columns[name]) for name in self.computed], axis=0
        )
        self.outcomes: dict[Probe, Outcome] = {}
        self._scales: dict[str, noise.Scale] = {}
        self._jitter = Jitter(timeline, self.output)
        self._leaking: set[str] = set()

    def run(self, probe: Probe) -> Outcome:
        if probe.stop is not None and probe.stop >= self.timeline.steps:
            probe = replace(probe, stop=None)
        if probe not in self.outcomes:
            trial = self.timeline.trial(probe)
            try:
                output = self.output(trial.frame, self.timeline.describe(probe), trial.rows)
            except NoAnswer as problem:
                self.outcomes[probe] = Outcome(problem=str(problem))
            else:
                self.outcomes[probe] = self._judge(probe, trial, output)
        return self.outcomes[probe]

    def output(self, frame: pd.DataFrame, description: str, rows: Rows | None = None) -> Output:
        rows = np.arange(len(frame)) if rows is None else rows
        answer = self.subject(frame, description)
        return match(answer, frame, rows, self.timeline.keys, self.matching)

    def differences(
        self, output: Output, judged: Mask, names: list[str], tolerance: noise.Tolerance
    ) -> dict[str, Difference]:
        """Compare the named columns, on the judged rows that both outputs have."""
        at = np.flatnonzero(judged[output.rows] & (self.position[output.rows] >= 0))
        rows = output.rows[at]
        ours, theirs = as_slice(self.position[rows]), as_slice(at)
        found = {}
        for name in names:
            expected, got = self.whole.columns[name][ours], output.columns[name][theirs]
            changed = noise.unequal(expected, got)
            if len(changed) and expected.dtype.kind == got.dtype.kind == "f":
                scale = self._scale(name)
                changed = changed[scale.beyond_noise(expected[changed], got[changed], tolerance)]
                gap = np.abs(expected[changed] - got[changed])
                changed = changed[~scale.within_jitter(gap, self._jitter.at(name, rows[changed]))]
            if len(changed):
                first = changed[0]
                found[name] = Difference(int(rows[first]), expected[first], got[first])
        return found

    def _judge(self, probe: Probe, trial: Trial, output: Output) -> Outcome:
        judged = trial.judged
        if output.counted and probe.alters and output.dropped != self.whole.dropped:
            # The alteration cost or gained a row, so later positions no longer line up.
            judged = np.logical_and.accumulate(trial.untouched)
        names = [name for name in self.whole.columns if name in output.columns]
        if probe.series and not probe.alters:
            names = [name for name in names if name not in self._series_codes]
        # A wholly blank column had too short a history, or one NaN spread through a matrix product.
        names = [name for name in names if not _is_blank(output.columns[name])]
        same_length = len(trial.frame) == len(judged) and probe.change != "missing"
        tolerance = noise.SAME_LENGTH if same_length else noise.OTHER_LENGTH
        computed = [name for name in names if name not in self.copied]
        copied = [name for name in names if name in self.copied]
        found = self.differences(output, judged, computed, tolerance)
        if suspects := [name for name in found if self._may_be_jitter(name, found[name])]:
            # The next call may reuse this output's buffer.
            output = deepcopy(output)
            self._measure_jitter(probe, trial, suspects)
            found = self.differences(output, judged, computed, tolerance)
        self._leaking |= set(found)
        outcome = Outcome(found)
        outcome.differences |= self.differences(output, judged & trial.untouched, copied, tolerance)
        outcome.compared = bool(computed) and bool((judged & self.has_value)[output.rows].any())
        if self.matching.by != "position" and (kept := self._changed_row(output, trial.untouched)):
            outcome.differences[ROW_KEPT] = kept
        if len(output.rows):
            self._judge_absent_columns(output, judged, outcome)
        return outcome

    def _may_be_jitter(self, name: str, difference: Difference) -> bool:
        """Measuring costs calls, so counts, gaps and known leaks are spared it."""
        values = (difference.expected, difference.got)
        finite = all(isinstance(value, float) and np.isfinite(value) for value in values)
        return finite and name not in self._leaking and not self._scale(name).is_count

    def _measure_jitter(self, probe: Probe, trial: Trial, names: list[str]) -> None:
        timeline = self.timeline
        if new := [name for name in names if name not in self._jitter.seen]:
            whole = Trial(timeline.frame, np.arange(len(timeline.frame)), *[self.everywhere] * 2)
            self._jitter.measure(whole, timeline.name, new)
        self._jitter.measure(trial, timeline.describe(probe), names)

    def _changed_row(self, output: Output, untouched: Mask) -> Difference | None:
        """A row that came or went. A series may lose its last rows, as dropna() makes it."""
        rows = output.rows[untouched[output.rows]]
        before = self.whole.rows[untouched[self.whole.rows]]
        if np.array_equal(rows, before):
            return None
        series = self.timeline.series
        last = np.full(self.timeline.series_count, -1)
        np.maximum.at(last, series[rows], rows)
        changed = np.setxor1d(rows, before[before <= last[series[before]]], assume_unique=True)
        if not len(changed):
            return None
        states = ("kept", "dropped") if self.position[changed[0]] >= 0 else ("dropped", "kept")
        return Difference(int(changed[0]), *states)

    def _judge_absent_columns(self, output: Output, judged: Mask, outcome: Outcome) -> None:
        """Flags and constants may come and go, as get_dummies makes them. Features may not."""
        for name in [name for name in self.whole.columns if name not in output.columns]:
            values = self.whole.columns[name]
            at = np.flatnonzero(judged[self.whole.rows] & pd.notna(values))
            distinct = set(map(str, pd.unique(values[at])[:3]))
            if len(distinct) > 1 and distinct != {"0.0", "1.0"}:
                row = int(self.whole.rows[at[0]])
                outcome.differences[name] = Difference(row, values[at[0]], "no such column")
            elif distinct - {"0.0"}:
                outcome.absent.append(name)

    def _copied_columns(self) -> set[str]:
        """Input columns that ride along with the features, perhaps with their gaps filled."""
        copied = set()
        for label, column in self.timeline.frame.items():
            if (name := str(label)) in self.whole.columns:
                given = plain_values(column)[as_slice(self.whole.rows)]
                changed = noise.unequal(given, self.whole.columns[name])
                if pd.isna(given[changed]).all():
                    copied.add(name)
        # With no feature beside them, the input columns are the features.
        return copied & set(self.timeline.keys) if copied == set(self.whole.columns) else copied

    @cached_property
    def _series_codes(self) -> set[str]:
        """Columns that only number the series. Any numbering depends on which series exist."""
        series = self.timeline.series[self.whole.rows]
        _, firsts, inverse = np.unique(series, return_index=True, return_inverse=True)
        return {
            name
            for name, values in self.whole.columns.items()
            if not len(noise.unequal(values, values[firsts[inverse]]))
        }

    def _scale(self, name: str) -> noise.Scale:
        if name not in self._scales:
            self._scales[name] = noise.Scale(self.whole.columns[name], self.timeline.largest_number)
        return self._scales[name]


def _is_blank(values: Values) -> bool:
    return bool(pd.isna(values[len(values) // 2 :][:1]).all() and pd.isna(values).all())
