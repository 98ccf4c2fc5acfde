"""Where to cut. A cut is the last step whose output is judged."""

from collections.abc import Iterator
from itertools import chain, zip_longest

import numpy as np
import pandas as pd

from harness.lookahead.alterations import Rows
from harness.lookahead.outputs import Values
from harness.lookahead.prober import Prober
from harness.lookahead.probes import Timeline

CALL_COST = 5_000  # in rows: what a pandas function spends on a table of any size
EVERY_CUT_BUDGET = 3_600_000  # cuts times rows: allows a single series of about 630 rows
SAMPLE_BUDGET = 1_500_000
FEWEST_CUTS = 60
EARLIEST = 8
EACH_KIND = 20  # how many rows of one kind are taken from a column


def cut_count(timeline: Timeline) -> int:
    """How many cuts to aim for. Only the size decides, so that a verdict repeats."""
    possible, cost = timeline.steps - timeline.lead, len(timeline.frame) + CALL_COST
    if timeline.pipeline.cuts:
        return min(possible, timeline.pipeline.cuts)
    if possible * cost <= EVERY_CUT_BUDGET:
        return possible
    return min(possible, max(FEWEST_CUTS, SAMPLE_BUDGET // cost))


def cuts_by_promise(prober: Prober) -> list[int]:
    """Distinct cuts, those most likely to show a leak first."""
    timeline = prober.timeline
    possible, wanted = timeline.steps - timeline.lead, cut_count(timeline)
    if wanted == possible:
        return list(range(possible))
    rng = np.random.default_rng(timeline.seed)
    inputs = [column.values for column in timeline.columns.values()]
    numbers = [column.numbers for column in timeline.columns.values() if column.is_number]
    outputs = [prober.whole.columns[name] for name in prober.computed]
    output_steps = timeline.step[prober.whole.rows]
    kinds = [
        _in_turn([timeline.step[_run_starts(column.isna().to_numpy())] for column in inputs]),
        _in_turn([output_steps[at] for values in outputs for at in _output_events(values)]),
        _in_turn([timeline.step[at] for values in numbers for at in _input_events(values)]),
        _in_turn(_calendar_edges(timeline, rng)),
        iter(rng.choice(possible, wanted, replace=False).tolist()),
        # Early cuts are cheap, and a statistic of the whole table is furthest off there.
        iter((possible ** rng.random(wanted)).astype(int).tolist()),
    ]
    distinct = [dict.fromkeys(kind) for kind in kinds]
    mixed = (cut for cuts in zip_longest(*distinct) for cut in cuts if cut is not None)
    ordered = chain([possible // 2, *range(EARLIEST), possible - 1], mixed)
    return [cut for cut in dict.fromkeys(ordered) if 0 <= cut < possible]


def _in_turn(lists: list[Rows]) -> Iterator[int]:
    """The first of each list, then the second of each, and so on."""
    return (int(step) for steps in zip_longest(*lists) for step in steps if step is not None)


def _run_starts(flags: Values) -> Rows:
    return np.flatnonzero(np.diff(flags, prepend=False) & flags)[:EACH_KIND]


def _input_events(values: Values) -> list[Rows]:
    """Rows that cleaning code tends to repair: zeros and the greatest jump."""
    with np.errstate(invalid="ignore"):
        jump = np.nan_to_num(np.abs(np.diff(values))).argmax()
    return [_run_starts(values == 0), np.array([jump + 1, jump])]


def _output_events(values: Values) -> list[Rows]:
    """Where a warm-up ends, and where a rare signal fires."""
    events = [_run_starts(pd.notna(values))]
    if values.dtype.kind == "f" and np.count_nonzero(values) < len(values) / 10:
        events.append(_run_starts(np.abs(values) > 0))
    return events


def _calendar_edges(timeline: Timeline, rng: np.random.Generator) -> list[Rows]:
    """Both sides of the longest pauses and of new periods, and where series start and end."""
    times = timeline.times
    pauses = pd.Series(times).diff().to_numpy()[1:]
    edges = [np.argsort(pauses, kind="stable")[::-1][:EACH_KIND]]
    if isinstance(times, pd.DatetimeIndex):
        days = times.tz_localize(None).to_numpy().astype("datetime64[D]")
        for period in (days.astype("datetime64[Y]"), days.astype("datetime64[M]"), days):
            ends = np.flatnonzero(period[1:] != period[:-1])
            edges.append(rng.permutation(ends)[:EACH_KIND])
    spans = pd.Series(timeline.step).groupby(timeline.series)
    edges += [spans.min().unique()[:EACH_KIND] - 1, spans.max().unique()[:EACH_KIND]]
    return [np.column_stack([edge, edge + 1]).ravel() for edge in edges]
