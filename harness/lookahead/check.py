"""The look-ahead check: change what a row must not use, and see whether its output moves."""

from collections.abc import Callable
from dataclasses import replace

import pandas as pd

from harness.data.tables import Table, read_table, table_from_frame
from harness.errors import UsageError
from harness.lookahead import explain
from harness.lookahead.controls import unresponsive_columns, what_varies
from harness.lookahead.entry import Pipeline
from harness.lookahead.leaks import Tracer, find_leaks
from harness.lookahead.outputs import KEEP_LABELS, Matching, NoAnswer, choose_matching
from harness.lookahead.pasted import pasted_test
from harness.lookahead.prober import Outcome, Prober
from harness.lookahead.probes import Timeline
from harness.lookahead.search import probe_cuts, probe_series, series_splits
from harness.lookahead.subject import Subject
from harness.result import Result


def check_pipeline(
    function: Callable[[pd.DataFrame], object],
    pipeline: Pipeline,
    *,
    seed: int,
    table: pd.DataFrame | None = None,
    doing: Callable[[str], None] = lambda description: None,
) -> Result:
    """Probe `function` on `table`, or else on the pipeline's file.

    `doing` is told each input before the function gets it. A bad table raises UsageError.
    """
    data = _load(pipeline, table)
    timeline = Timeline(
        data.frame, pipeline, pipeline.data.name if table is None else data.name, seed
    )
    if timeline.steps < max(2, pipeline.min_history):
        raise UsageError(
            f"{data.name}: it has {timeline.steps} distinct time(s), and the look-ahead check "
            f"needs at least {max(2, pipeline.min_history)}."
        )
    subject = Subject(function, doing)
    try:
        result = _check(subject, timeline)
    except NoAnswer as problem:
        columns = ", ".join(f"{name} ({dtype})" for name, dtype in data.frame.dtypes.items())
        result = Result(
            verdict="error",
            reason=f"On all of {timeline.name}, the function {pipeline.call} {problem}.",
            diagnosis=f"It was given {len(data.frame)} rows with the columns {columns[:1000]}.",
        )
    respelled = (
        f"The column {ours!r} was passed as {theirs!r}, which the function asks for."
        for ours, theirs in subject.spellings.items()
    )
    return replace(result, notes=(*data.notes, *respelled, *result.notes))


def _load(pipeline: Pipeline, table: pd.DataFrame | None) -> Table:
    options = {"time": pipeline.time, "group": pipeline.group, "date_format": pipeline.date_format}
    if table is None:
        return read_table(pipeline.data, **options)
    return table_from_frame(table, **options)


def _check(subject: Subject, timeline: Timeline) -> Result:
    frame, everything = timeline.frame, f"all of {timeline.name}"
    answer = subject.first_answer(frame, everything).copy()  # it may reuse its buffer
    if answer.empty:
        raise NoAnswer("returned an empty table, so there is nothing to check")
    if varies := what_varies(answer, subject(frame, everything)):
        return _not_deterministic(varies)
    matching = choose_matching(
        answer, frame, timeline.keys, lambda: subject.keeps_index(frame, answer.index, everything)
    )
    prober = Prober(subject, timeline, answer, matching)
    result = _probe_unlabelled(prober, answer) if matching.unsure else _probe(prober)
    # State that builds up over many calls would pass for a leak.
    if result.verdict == "fail" and (varies := what_varies(answer, subject(frame, everything))):
        return _not_deterministic(varies)
    return result


def _not_deterministic(varies: str) -> Result:
    return Result(
        verdict="error",
        reason=f"The function is not deterministic: on the same table, {varies} changed between "
        "calls. Look-ahead cannot be told from that.",
        diagnosis="Seed its random numbers inside the function, and keep no state between calls.",
    )


def _probe_unlabelled(prober: Prober, answer: pd.DataFrame) -> Result:
    """Rows were dropped, but which? A return and a forward return then look exactly alike."""
    dropped = prober.whole.dropped
    if prober.timeline.series_count == 1:
        strict = _probe(prober)
        if strict.verdict != "fail":
            return strict
        as_warm_up = Matching("position", offset=dropped, unsure=True)
        lenient = _probe(Prober(prober.subject, prober.timeline, answer, as_warm_up))
        if lenient.verdict == "fail":
            note = f"The output has no row labels, so it was taken to start at row {dropped}."
            return replace(lenient, notes=(*lenient.notes, note))
    return Result(
        verdict="undecided",
        reason=f"The function drops {dropped} row(s) and does not keep the index, so nothing shows "
        "whether it drops a warm-up or looks ahead.",
        diagnosis=KEEP_LABELS,
    )


def _probe(prober: Prober) -> Result:
    timeline = prober.timeline
    cuts = probe_cuts(prober)
    isolated = timeline.series_count > 1 and not timeline.pipeline.cross_sectional
    across = probe_series(prober) if isolated else []
    answered = [cut for cut, outcomes in cuts.items() if not all(o.problem for o in outcomes)]
    result = Result(
        verdict="pass",
        cases=len(answered),
        notes=(_coverage(len(answered), timeline),),
        not_checked=tuple(_not_checked(prober, cuts, across)),
    )
    if find_leaks(prober):
        leaks = Tracer(prober).trace(answered)
        return replace(
            result,
            verdict="fail",
            reason=explain.reason(leaks, prober),
            counterexample=explain.counterexample(leaks[0], prober),
            diagnosis=explain.diagnosis(leaks, prober),
            pasted_test=pasted_test(leaks[0], prober),
            plots=explain.plots(leaks, timeline),
        )
    return _confirm(result, prober, cuts, across)


def _confirm(
    result: Result, prober: Prober, cuts: dict[int, list[Outcome]], across: list[Outcome]
) -> Result:
    """Nothing moved. That is a pass only if something could have."""
    if not prober.has_value.any():
        why = "every computed value is missing"
    elif (still := unresponsive_columns(prober)) == prober.computed and result.cases:
        why = "the output ignores the past too. Does the function use the table that it is given?"
    elif not any(outcome.compared for outcomes in cuts.values() for outcome in outcomes):
        why = "no cut left a computed value to compare"
    elif across and all(outcome.problem for outcome in across):
        why = f"whenever other series were changed, the function {across[0].problem}"
    else:
        ignoring = [f"{_listed(still)}: no change to the table moves the values."] * bool(still)
        return replace(result, not_checked=(*result.not_checked, *ignoring))
    reason = f"This check could not have failed: {why}{'.' * (why[-1] != '?')}"
    return replace(result, verdict="error", reason=reason)


def _coverage(cuts: int, timeline: Timeline) -> str:
    possible = timeline.steps - timeline.lead
    if cuts == possible:
        return f"Tried all {cuts} cuts. Rows are counted from 0, in time order."
    return f"Tried {cuts} of {possible} cuts. Rows are counted from 0, in time order."


def _not_checked(
    prober: Prober, cuts: dict[int, list[Outcome]], across: list[Outcome]
) -> list[str]:
    timeline = prober.timeline
    gaps = []
    if untried := timeline.steps - timeline.lead - len(cuts):
        gaps.append(f"{untried} cuts, so a leak on a few rows could hide there. Raise `cuts`.")
    if refused := [(probe, o.problem) for probe, o in prober.outcomes.items() if o.problem]:
        probe, problem = refused[0]
        gaps.append(
            f"{len(refused)} of {len(prober.outcomes)} changed tables, which got no answer. On "
            f"{timeline.describe(probe)}, the function {problem}."
        )
    if across and 2 ** series_splits(prober) < timeline.series_count:
        gaps.append("some pairs of series: the table is too large to part them all.")
    if not timeline.lead and (copied := sorted(prober.copied - set(timeline.keys))):
        gaps.append(f"`sees: past` for the input columns passed through: {_listed(copied)}.")
    if absent := sorted({name for o in prober.outcomes.values() for name in o.absent}):
        gaps.append(f"{_listed(absent)} on the changed tables that gave no such column.")
    if prober.whole.unmatched and prober.matching.by == "keys":
        gaps.append(f"{prober.whole.unmatched} output row(s) at times that the input lacks.")
    return gaps


def _listed(names: list[str]) -> str:
    more = f" and {len(names) - 10} more" * (len(names) > 10)
    return ", ".join(map(repr, names[:10])) + more
