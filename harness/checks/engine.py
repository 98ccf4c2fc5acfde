"""Runs one spec, or one piece of a long one, and gives its result."""

import warnings
from dataclasses import replace
from importlib import import_module

import numpy as np

from harness.binding.player import Cast
from harness.binding.stage import Stage
from harness.checks.agreement import AgreementClaim
from harness.checks.blame import with_blame, wrong_call
from harness.checks.causal import CausalClaim
from harness.checks.claim import Claim
from harness.checks.family import REFUSED, FamilyTrial
from harness.checks.pasted import pasted_test
from harness.checks.pictures import declared_plot, splitter_plot, sweep_plot
from harness.checks.property import PropertyClaim
from harness.checks.remarks import remarks
from harness.checks.search import Failure, Stream, Tally, search
from harness.checks.state import StateTrial
from harness.checks.statistical import StatisticalClaim
from harness.data.families import Case
from harness.errors import FileMistakes, Mistake, NotChecked
from harness.result import Result
from harness.spec import model
from harness.spec.model import Spec

_CLAIMS: dict[type, type[Claim]] = {
    model.Agrees: AgreementClaim,
    model.Always: PropertyClaim,
    model.NeverPeeks: CausalClaim,
    model.Statistical: StatisticalClaim,
}


def run_spec(spec: Spec, stage: Stage, seed: int, cases: range, *, explains: bool = True) -> Result:
    """A mistake in the spec raises UsageError. Without `explains`, only the verdict is sought."""
    stream = Stream(seed, spec.id)
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        try:
            if spec.family:
                return _run_family(spec, stage, stream, cases, explains)
            return _run_claim(spec, stage, stream, cases, explains)
        except NotChecked as lack:
            return Result(verdict="skipped", not_checked=(str(lack),))


def _run_family(spec: Spec, stage: Stage, stream: Stream, cases: range, explains: bool) -> Result:
    role, tally = spec.roles[0], Tally()
    kind = StateTrial if spec.family == "state" else FamilyTrial
    trial = kind(stage, stage.subject[role], spec.family)
    found = search(trial, stream, cases, tally, shrinks=explains)
    if not found and tally.counts[REFUSED] >= tally.judged > 0:
        # Code that raises on everything must not pass for code that refuses hard input.
        trial = FamilyTrial(stage, trial.player, "ordinary")
        found = search(trial, stream, range(1), Tally(), shrinks=explains)
    tally.not_checked |= {
        f"{name} of {role}, which it does not take.": None for name in sorted(trial.player.lacks)
    }
    result = _result(spec, tally, found and found[1])
    if spec.family == "ordinary":
        result = replace(result, notes=tuple(remarks(trial)))
    if not explains:
        return result
    if trial.role.shape == "splitter" and (found or spec.family == "ordinary"):
        result = replace(result, plots=tuple(splitter_plot(trial, stream, found and found[0])))
    return _explained(replace(result, blame=(role,)), trial, stream, *found) if found else result


def _run_claim(spec: Spec, stage: Stage, stream: Stream, cases: range, explains: bool) -> Result:
    claim = _CLAIMS[type(spec.check)](spec, stage)
    for role in claim.bound:
        if definition := claim.cast[role].definition:
            raise NotChecked(f"claims about the standard {role}, as yours is {definition}.")
    if isinstance(claim, StatisticalClaim):
        result, tally, failure = claim.settle(stream)
        if failure:
            result = _result(spec, replace(tally, judged=result.cases), failure)
        settling = claim

        def fails(cast: Cast) -> bool:
            return settling.played_by(cast).settle(stream)[0].failed
    else:
        tally = Tally()
        found = search(claim, stream, cases, tally, shrinks=explains and spec.is_random)
        failure = found and found[1]
        result = _result(spec, tally, failure)

        def fails(cast: Cast) -> bool:
            return bool(found and claim.played_by(cast).judge(found[0], Tally()))

    if not explains or result.verdict == "skipped":
        return result
    if failure and failure.role:
        result = replace(result, blame=(failure.role,))
    elif result.failed:
        result = with_blame(replace(result, kind=spec.kind), claim, fails)
    if result.blame and (call := wrong_call(claim, result.blame[0], fails)):
        result = _explained(result, call[0], stream, *call[1:])
    plots = tuple(sweep_plot(claim, tally))
    try:
        plots += tuple(declared_plot(claim, stream))
    except FileMistakes:
        if not result.failed:
            raise
    except NotChecked:
        pass
    return replace(result, plots=plots)


def _result(spec: Spec, tally: Tally, failure: Failure | None) -> Result:
    counts = {what: count for what, count in sorted(tally.counts.items()) if count}
    result = Result(
        verdict="pass", cases=tally.judged, tallies=counts, not_checked=tuple(tally.not_checked)
    )
    if failure:
        return replace(
            result,
            verdict=failure.verdict,
            cases=max(tally.judged, 1),
            reason=failure.reason,
            counterexample=failure.counterexample(),
        )
    if tally.judged:
        return result
    if not counts:
        return replace(result, verdict="skipped")
    if spec.family:
        return replace(result, verdict="undecided", reason="No case decided anything. Try more.")
    raise FileMistakes([Mistake(spec.place, f"no case could be judged. {next(iter(counts))}.")])


def _explained(
    result: Result, trial: FamilyTrial, stream: Stream, case: Case, failure: Failure
) -> Result:
    diagnosis = import_module("harness.checks.diagnosis")  # it imports every planted fault
    if diagnosis.did_not_converge(trial, case, failure.details):
        reason = "It did not converge: with this data made well conditioned, it is right."
        result = replace(result, reason=reason)
    findings = [result.diagnosis, diagnosis.diagnose(trial, stream, case, failure.details)]
    return replace(
        result,
        diagnosis="\n".join(filter(None, findings)),
        pasted_test=pasted_test(stream.id, trial, case, failure.details),
    )
