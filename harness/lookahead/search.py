"""Which probes to run: at each cut, and across the series of a panel."""

from dataclasses import replace

from harness.lookahead.cuts import cut_count, cuts_by_promise
from harness.lookahead.prober import Outcome, Prober
from harness.lookahead.probes import Probe

SHORT_TABLE = 3_000  # rows; a longer table ends soon after the cut, to save time
FUTURE_ROWS, FUTURE_STEPS = 300, 30  # it keeps at least this much altered future
ROW_BUDGET = 11_000_000  # rows given to the function, over all sampled cuts
CHEAP_ROWS = 20_000  # a cut this early is tried even when the budget is spent
SERIES_BUDGET = 3_000_000
OCCASIONAL = ("missing", "shuffled", "negated", "skipped")
TINY_TABLE = 20  # cuts; up to here every cut gets every change


def probe_cuts(prober: Prober) -> dict[int, list[Outcome]]:
    timeline, subject = prober.timeline, prober.subject
    wanted = cut_count(timeline)
    sampled = wanted < timeline.steps - timeline.lead and not timeline.pipeline.cuts
    limit = subject.rows_given + ROW_BUDGET
    tried: dict[int, list[Outcome]] = {}
    for cut in cuts_by_promise(prober):
        if len(tried) == wanted:
            break
        rows = timeline.rows_before(shortened(prober, cut))
        affordable = rows < CHEAP_ROWS or subject.rows_given + 3 * rows <= limit
        if sampled and len(tried) > 3 and not affordable:
            continue
        turn, rest = divmod(len(tried), 3)
        more = OCCASIONAL if wanted <= TINY_TABLE else (OCCASIONAL[turn % 4],) * (rest == 2)
        # The first cut keeps its whole future: equal lengths allow the finest comparison.
        tried[cut] = probe_cut(prober, cut, more, shorten=bool(tried))
    return tried


def probe_cut(
    prober: Prober, cut: int, more: tuple[str, ...] = (), *, shorten: bool = True
) -> list[Outcome]:
    """Cut the future off, then alter it."""
    timeline = prober.timeline
    stop = shortened(prober, cut) if shorten else None
    outcomes = []
    if timeline.pipeline.min_history <= cut + 1 < timeline.steps:
        outcomes.append(prober.run(Probe("removed", cut + 1)))
    for change in ("extreme", "opposite", *more):
        if change != "skipped":
            outcomes.append(_altering(prober, Probe(change, cut + timeline.lead, stop)))
        elif cut + 2 < timeline.steps and timeline.pipeline.min_history < timeline.steps:
            outcomes.append(prober.run(Probe(change, cut + 1, stop)))
    return outcomes


def shortened(prober: Prober, step: int) -> int | None:
    """Where a table that is altered at `step` may end."""
    timeline = prober.timeline
    if len(timeline.frame) <= SHORT_TABLE:
        return None
    future = max(FUTURE_STEPS, FUTURE_ROWS // timeline.series_count)
    return max(step, timeline.pipeline.min_history) + future


def probe_series(prober: Prober) -> list[Outcome]:
    """Split the series by each bit of their numbers, which parts every pair at least once."""
    timeline = prober.timeline
    outcomes = []
    for bit in range(series_splits(prober)):
        for side in (0, 1):
            series = tuple(n for n in range(timeline.series_count) if (n >> bit) & 1 == side)
            for change in ("extreme", "opposite"):
                outcomes.append(_altering(prober, Probe(change, series=series)))
            if not prober.matching.offset:
                outcomes.append(prober.run(Probe("removed", series=series)))
    return outcomes


def series_splits(prober: Prober) -> int:
    needed = (prober.timeline.series_count - 1).bit_length()
    return min(needed, max(1, SERIES_BUDGET // (5 * len(prober.timeline.frame))))


def _altering(prober: Prober, probe: Probe) -> Outcome:
    """Where the function refuses a table, try gentler values, and then the full length."""
    gentle = replace(probe, change="shuffled")
    attempts = [probe, gentle, replace(probe, stop=None), replace(gentle, stop=None)]
    for attempt in attempts:
        if not (outcome := prober.run(attempt)).problem:
            break
    return outcome
