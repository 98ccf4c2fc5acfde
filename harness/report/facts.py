"""What every report says about the run as a whole."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from harness.report.wording import counted
from harness.result import BoundRole, Run

_COUNTED_AS = {
    "fail": "failed",
    "error": "in error",
    "undecided": "undecided",
    "pass": "passed",
    "waived": "waived",
    "skipped": "skipped",
}


@dataclass(frozen=True)
class Statement:
    """A sentence, said once for all the specs that it is about."""

    text: str
    ids: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.text} ({', '.join(self.ids)})" if self.ids else self.text


def outcome(run: Run) -> str:
    if run.problem and not run.interrupted:
        return "stopped"
    return {0: "passed", 1: "failed", 2: "nothing checked", 130: "interrupted"}[run.exit_code]


def warning(run: Run) -> str:
    """Why the results are no verdict on the subject, or nothing when they are one."""
    if run.problem:
        return run.problem
    if run.interrupted:
        return f"Interrupted after {counted(len(run.results), 'spec')}. The rest did not run."
    return "No spec was checked." if run.exit_code == 2 else ""


def counts(run: Run) -> dict[str, int]:
    found = Counter(str(result.verdict) for result in run.results)
    return {verdict: found[verdict] for verdict in _COUNTED_AS}


def totals(run: Run) -> dict[str, str]:
    """Such as "3 failed", for each verdict that occurs."""
    return {verdict: f"{n} {_COUNTED_AS[verdict]}" for verdict, n in counts(run).items() if n}


def last_line(run: Run) -> str:
    numbers = ", ".join(totals(run).values()) or "no results"
    return f"{outcome(run).upper()}: {numbers} in {run.seconds:.1f} s"


def setup(run: Run) -> dict[str, dict[str, str]]:
    """What it takes to repeat the run, under headings."""
    sections = {
        "run": {"subject": run.subject, "seed": str(run.seed), "started": run.started},
        "versions": run.versions,
        "bindings": {bound.role: _binding(bound) for bound in run.bindings},
        "waivers": {waiver.pattern: waiver.reason for waiver in run.waivers},
    }
    return {heading: entries for heading, entries in sections.items() if entries}


def waivers(run: Run) -> list[Statement]:
    used = _gather(
        (result.waiver, result.id) for result in run.results if result.verdict == "waived"
    )
    return used + [
        Statement(f'The waiver "{waiver.pattern}" is no longer needed: nothing it covers fails.')
        for waiver in run.waivers
        if waiver.needed is False
    ]


def not_checked(run: Run) -> list[Statement]:
    skipped = _gather(
        (
            f"Skipped: {result.reason or ' '.join(result.not_checked) or 'no reason given'}",
            result.id,
        )
        for result in run.results
        if result.verdict == "skipped"
    )
    in_part = _gather(
        (what, result.id)
        for result in run.results
        for what in result.not_checked
        if result.verdict != "skipped" or result.reason not in ("", what)
    )
    return [*skipped, *in_part, *map(Statement, dict.fromkeys(run.not_checked))]


def tallies(run: Run) -> list[Statement]:
    """Oracle errors and the like, added up over the run."""
    cases: Counter[str] = Counter()
    for result in run.results:
        cases.update(result.tallies)
    return [
        Statement(f"{tally.text} on {counted(cases[tally.text], 'case')}.", tally.ids)
        for tally in _gather((what, result.id) for result in run.results for what in result.tallies)
    ]


def notes(run: Run) -> list[Statement]:
    """Those about pipelines come first, as they concern the user's own data."""
    results = sorted(run.results, key=lambda result: bool(result.roles))
    return _gather((note, result.id) for result in results for note in result.notes)


def asides(run: Run) -> dict[str, list[Statement]]:
    """What a reader should know besides the failures, under headings."""
    sections = {
        "Waived": waivers(run),
        "Remarks": tallies(run) + notes(run),
        "Not checked": not_checked(run),
    }
    return {heading: statements for heading, statements in sections.items() if statements}


def _gather(texts_and_ids: Iterable[tuple[str, str]]) -> list[Statement]:
    ids: dict[str, list[str]] = defaultdict(list)
    for text, spec_id in texts_and_ids:
        ids[text].append(spec_id)
    return [Statement(text, tuple(dict.fromkeys(found))) for text, found in ids.items()]


def _binding(bound: BoundRole) -> str:
    convention = bound.convention and f"convention: {bound.convention}"
    precision = bound.precision and f"precision: {bound.precision}"
    return ", ".join(filter(None, [bound.call, convention, precision]))
