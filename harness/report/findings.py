"""Failures grouped by root cause, the most serious first."""

from collections import defaultdict
from dataclasses import dataclass
from enum import Enum
from math import inf

from harness.result import Result, Run


class Severity(Enum):
    """In the order of the reports. Each value is a heading."""

    ORDINARY = "Wrong on ordinary data"
    CLAIM = "Claims that do not hold"
    HARDER = "Wrong on harder cases"
    ERROR = "Errors"
    UNDECIDED = "Undecided"


@dataclass(frozen=True)
class Finding:
    """The specs that fail for one cause, the clearest first."""

    title: str
    results: tuple[Result, ...]

    @property
    def lead(self) -> Result:
        return self.results[0]

    @property
    def others(self) -> tuple[Result, ...]:
        return self.results[1:]

    @property
    def severity(self) -> Severity:
        if self.lead.verdict == "undecided":
            return Severity.UNDECIDED
        if self.lead.family == "ordinary" and _culprits(self.lead):
            return Severity.ORDINARY
        if all(result.family and _culprits(result) for result in self.results):
            return Severity.HARDER
        if any(result.verdict == "fail" for result in self.results):
            return Severity.CLAIM
        return Severity.ERROR


def findings(run: Run) -> dict[Severity, list[Finding]]:
    """Every failed result, once. A severity with no finding is left out."""
    failures = sorted((result for result in run.results if result.failed), key=_clearest_first)
    wrong_alone = [roles[0] for roles in map(_culprits, failures) if len(roles) == 1]
    by_cause: dict[tuple[str, ...], list[Result]] = defaultdict(list)
    by_symptom: dict[str, list[Result]] = defaultdict(list)
    for result in failures:
        if roles := _culprits(result):
            # Of several suspects, one that also fails on its own is explanation enough.
            by_cause[next(((role,) for role in wrong_alone if role in roles), roles)].append(result)
        else:
            by_symptom[result.reason if result.verdict == "error" else result.id].append(result)

    calls = {bound.role: f"{bound.role} ({bound.call})" for bound in run.bindings}
    found = [
        Finding(", ".join(calls.get(role, role) for role in roles), tuple(results))
        for roles, results in by_cause.items()
    ]
    found += [Finding("", tuple(results)) for results in by_symptom.values()]
    found.sort(key=lambda finding: finding.lead.id)
    sections = {severity: [f for f in found if f.severity is severity] for severity in Severity}
    return {severity: section for severity, section in sections.items() if section}


def _culprits(result: Result) -> tuple[str, ...]:
    if result.verdict == "undecided":
        return ()
    if result.blame:
        return tuple(sorted(result.blame))
    return result.roles if result.family and result.verdict == "fail" else ()


def _clearest_first(result: Result) -> tuple[bool, bool, float, str]:
    rows = result.counterexample.rows if result.counterexample else inf
    return result.family != "ordinary", not result.diagnosis, rows, result.id
