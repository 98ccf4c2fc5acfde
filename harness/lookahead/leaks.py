"""From changed outputs to leaks: where each starts, how far it reads, and from which column."""

from bisect import bisect_left
from dataclasses import dataclass, replace

from harness.lookahead.prober import Difference, Prober
from harness.lookahead.probes import Probe
from harness.lookahead.search import probe_cut, shortened

MOST_CALLS = 600
MOST_ROWS = 12_000_000


@dataclass(frozen=True)
class Leak:
    column: str
    probe: Probe  # one that shows it
    difference: Difference
    reach: int | None = None  # steps ahead, if measured; 0 is the row's own time
    sources: tuple[str, ...] | None = None  # input columns, if measured

    @property
    def row(self) -> int:
        return self.difference.row

    @property
    def across_series(self) -> bool:
        return bool(self.probe.series)


def find_leaks(prober: Prober) -> list[Leak]:
    """Each column's earliest change so far: once through time, and once across series."""
    earliest: dict[tuple[bool, str], Leak] = {}
    for probe, outcome in prober.outcomes.items():
        for column, difference in outcome.differences.items():
            key = (bool(probe.series), column)
            if key not in earliest or difference.row < earliest[key].row:
                earliest[key] = Leak(column, probe, difference)
    return sorted(earliest.values(), key=lambda leak: (leak.across_series, leak.row))


class _OutOfBudget(Exception):
    pass


class Tracer:
    """Measures leaks with further probes, until its budget of calls and rows is spent."""

    def __init__(self, prober: Prober) -> None:
        self.prober, self.timeline = prober, prober.timeline
        self.last_call = prober.subject.calls + MOST_CALLS
        self.last_row = prober.subject.rows_given + MOST_ROWS

    def trace(self, cuts: list[int]) -> list[Leak]:
        for leak in find_leaks(self.prober):
            if not leak.across_series:
                self._look_earlier(leak, cuts)
        return [self._measure(leak) for leak in find_leaks(self.prober)]

    def _look_earlier(self, leak: Leak, cuts: list[int]) -> None:
        """Bisect the cuts that were skipped just before the leak."""
        step = int(self.timeline.step[leak.row])
        clean = max((cut for cut in cuts if cut < step), default=-1)

        def leaks_at(cut: int) -> bool:
            # Half of the budget is kept for the measurements.
            if self._spent(MOST_CALLS // 2, MOST_ROWS // 2):
                return True
            return any(leak.column in o.differences for o in probe_cut(self.prober, cut))

        bisect_left(range(clean + 1, step), True, key=leaks_at)

    def _measure(self, leak: Leak) -> Leak:
        try:
            if not leak.across_series:
                leak = replace(leak, reach=self._reach(leak))
            return replace(leak, sources=self._sources(leak) or self._later_sources(leak))
        except _OutOfBudget:
            return leak

    def _reach(self, leak: Leak) -> int:
        step = int(self.timeline.step[leak.row])
        furthest = self.timeline.steps - 1 - step

        def is_beyond(ahead: int) -> bool:
            start = step + ahead
            changes = dict.fromkeys(["extreme", "opposite", leak.probe.change, "removed"])
            if start < max(self.timeline.pipeline.min_history, step + 1):
                changes = {c: None for c in changes if Probe(c).alters}
            stop = (
                shortened(self.prober, start) if leak.probe.stop or not leak.probe.alters else None
            )
            return not any(self._moves(leak, Probe(change, start, stop)) for change in changes)

        if not is_beyond(furthest):
            return furthest
        near = leak.probe.start - step
        far = near + 1
        while far < furthest and not is_beyond(far):
            near, far = far, 2 * far
        return near + bisect_left(range(near + 1, min(far, furthest)), True, key=is_beyond)

    def _sources(self, leak: Leak) -> tuple[str, ...]:
        probe = replace(leak.probe, stop=None)
        if leak.reach is not None:
            step = int(self.timeline.step[leak.row])
            stop = shortened(self.prober, step + leak.reach)
            probe = replace(probe, start=step + self.timeline.lead, stop=stop)
        changes = dict.fromkeys(["extreme", "opposite", *[probe.change] * probe.alters])
        return tuple(
            name
            for name in self.timeline.columns
            if any(self._moves(leak, replace(probe, change=c, column=name)) for c in changes)
        )

    def _later_sources(self, leak: Leak) -> tuple[str, ...] | None:
        """The first row may move only when rows are removed, and a later one with their values."""
        for probe, outcome in list(self.prober.outcomes.items()):
            alike = probe.alters and bool(probe.series) == leak.across_series
            if alike and (difference := outcome.differences.get(leak.column)):
                return self._sources(Leak(leak.column, probe, difference)) or None
        return ()

    def _moves(self, leak: Leak, probe: Probe) -> bool:
        if probe not in self.prober.outcomes and self._spent():
            raise _OutOfBudget
        difference = self.prober.run(probe).differences.get(leak.column)
        return difference is not None and difference.row <= leak.row

    def _spent(self, spare_calls: int = 0, spare_rows: int = 0) -> bool:
        subject = self.prober.subject
        return (
            subject.calls + spare_calls > self.last_call
            or subject.rows_given + spare_rows > self.last_row
        )
