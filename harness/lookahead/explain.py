"""Leaks in words, as a counterexample and as a picture."""

import numpy as np
import pandas as pd

from harness.lookahead.leaks import Leak
from harness.lookahead.prober import ROW_KEPT, Prober
from harness.lookahead.probes import Timeline
from harness.result import Counterexample, Plot, Series

PLOTTED_STEPS = 40


def reason(leaks: list[Leak], prober: Prober) -> str:
    columns = list(dict.fromkeys(leak.column for leak in leaks))
    what = "the future" if prober.timeline.lead else "the present or the future"
    if all(leak.across_series for leak in leaks):
        what = "other series"
    elif any(leak.across_series for leak in leaks):
        what += ", or other series"
    if len(columns) == 1:
        return f"{_subject(columns[0], prober)} depends on {what}."
    return f"{len(columns)} output columns depend on {what}."


def diagnosis(leaks: list[Leak], prober: Prober) -> str:
    pipeline = prober.timeline.pipeline
    lines = [_sentence(leak, prober) for leak in leaks]
    if any(leak.across_series for leak in leaks):
        lines.append(
            f"Compute within each {pipeline.group!r}. If series may use one another up to the same "
            "time, set `cross_sectional: true`."
        )
    cut_off = [probe for probe, outcome in prober.outcomes.items() if outcome.differences]
    if all(probe.change == "removed" and not probe.series for probe in cut_off):
        longest = max(probe.start for probe in cut_off)
        if longest < prober.timeline.steps / 2:
            lines.append(
                "Only short tables gave other answers. If the function is not meant for those, "
                f"set `min_history` to {longest + 1} or more."
            )
    return "\n".join(lines)


def counterexample(leak: Leak, prober: Prober) -> Counterexample:
    timeline, difference = prober.timeline, leak.difference
    expected, got = _value(difference.expected, 6), _value(difference.got, 6)
    if expected == got:
        expected, got = _value(difference.expected, 17), _value(difference.got, 17)
    return Counterexample(
        inputs=(("column", leak.column), ("at", timeline.locate(leak.row))),
        answers=((f"all of {timeline.name}", expected), (timeline.describe(leak.probe), got)),
        rows=leak.row + 1,
    )


def plots(leaks: list[Leak], timeline: Timeline) -> tuple[Plot, ...]:
    measured = [(leak.column, leak.reach) for leak in leaks if leak.reach is not None]
    if not measured:
        return ()

    def cells(label: str, spans: list[range]) -> Series:
        marks = [(float(x), float(y)) for y, span in enumerate(spans) for x in span]
        return Series(label, "cells", tuple(x for x, _ in marks), tuple(y for _, y in marks))

    allowed = cells("may be read", [range(-5, timeline.lead)] * len(measured))
    spans = [range(timeline.lead, min(reach, PLOTTED_STEPS) + 1) for _, reach in measured]
    clipped = f" (the first {PLOTTED_STEPS})" * any(reach > PLOTTED_STEPS for _, reach in measured)
    plot = Plot(
        "Where each leak reaches",
        f"{_unit(timeline)}s after the first affected row{clipped}",
        "output column",
        (allowed, cells("within the leak's reach", spans)),
        tuple(column for column, _ in measured),
    )
    return (plot,)


def _sentence(leak: Leak, prober: Prober) -> str:
    timeline = prober.timeline
    if leak.across_series:
        reads = "other series"
    elif leak.reach is None:
        reads = "ahead (how far was not measured)"
    elif leak.reach == 0:
        reads = "its own row (0 ahead), which `sees: past` forbids"
    else:
        reads = f"{leak.reach} {_unit(timeline)}{'s' * (leak.reach != 1)} ahead"
        if timeline.step[leak.row] + leak.reach == timeline.steps - 1:
            reads += ", to the end of the table"
    if leak.sources:
        reads += f", from {', '.join(map(repr, leak.sources))}"
    elif leak.sources is not None:
        reads += f", from which rows exist or from their {timeline.keys[0]!r}"
    return f"{_subject(leak.column, prober)} reads {reads}; first at {timeline.locate(leak.row)}."


def _subject(column: str, prober: Prober) -> str:
    if column == ROW_KEPT:
        return "The choice of rows to keep"
    return "The output" if list(prober.whole.columns) == ["0"] else f"Column {column!r}"


def _unit(timeline: Timeline) -> str:
    return "row" if timeline.series_count == 1 else "time step"


def _value(value: object, digits: int) -> str:
    if isinstance(value, float):
        return "NaN" if np.isnan(value) else f"{value:.{digits}g}"
    return str(pd.Timestamp(value) if isinstance(value, np.datetime64) else value)[:200]
