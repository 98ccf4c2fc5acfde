"""Runs that show whether a probe's verdict would mean anything."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from harness.lookahead import noise
from harness.lookahead.alterations import ALTERATIONS
from harness.lookahead.outputs import NoAnswer, column_names, plain_values
from harness.lookahead.prober import Prober
from harness.lookahead.probes import Probe

COSTLY_ROWS = 100_000  # on a longer table, one responsive column is proof enough


def what_varies(first: pd.DataFrame, second: pd.DataFrame) -> str:
    """What differs between two answers to the same input, or nothing."""
    if column_names(first) != column_names(second):
        return "the columns"
    if not first.index.equals(second.index):
        return "the rows"
    varying = []
    for number, name in enumerate(column_names(first)):
        one, other = plain_values(first.iloc[:, number]), plain_values(second.iloc[:, number])
        at = noise.unequal(one, other)
        if len(at) and one.dtype.kind == other.dtype.kind == "f":  # threads sum in any order
            at = at[noise.Scale(one).beyond_noise(one[at], other[at], noise.SAME_LENGTH)]
        if len(at):
            varying.append(name)
    return ", ".join(map(repr, varying[:10]))


def unresponsive_columns(prober: Prober) -> list[str]:
    """The computed columns that stay the same whatever is done to the whole table."""
    still = prober.computed
    for frame, description in _other_tables(prober):
        try:
            output = prober.output(frame, description)
        except NoAnswer:
            continue
        # A function that ignores its argument would seem to move along with the times.
        if frame[prober.timeline.keys[0]].iloc[0] != prober.timeline.times[
            0
        ] and not np.array_equal(output.rows, prober.whole.rows):
            continue
        shared = [name for name in still if name in output.columns]
        still = []
        for name in shared:
            if not prober.differences(output, prober.everywhere, [name], noise.SAME_LENGTH):
                still.append(name)
            elif len(frame) > COSTLY_ROWS:
                return []
        if not still:
            break
    return still


def _other_tables(prober: Prober) -> Iterator[tuple[pd.DataFrame, str]]:
    timeline = prober.timeline
    for change in ALTERATIONS:
        probe = Probe(change)
        yield timeline.trial(probe).frame, timeline.describe(probe)
    # Calendar features respond to nothing else.
    time, times = timeline.keys[0], timeline.times
    later = timeline.frame.copy()
    later[time] += pd.Timedelta(days=500, minutes=61) if times.dtype.kind == "M" else 1
    yield later, f"{timeline.name} with later times"
