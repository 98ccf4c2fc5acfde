"""What a run produces. Plain data only: it crosses process boundaries and feeds every report."""

from dataclasses import dataclass, field
from typing import Literal

Kind = Literal["agreement", "property", "statistical", "causal"]
Verdict = Literal["pass", "fail", "undecided", "error", "waived", "skipped"]

FAILING = ("fail", "error", "undecided")
FAMILIES = ("ordinary", "sizes", "conditioning", "forms", "degenerate", "state")


@dataclass(frozen=True)
class Counterexample:
    """One failing input, already written out: (name, text) and (who or which operand, text)."""

    inputs: tuple[tuple[str, str], ...]
    answers: tuple[tuple[str, str], ...] = ()
    rows: int = 0

    def __str__(self) -> str:
        width = max((len(name) for name, _ in self.answers), default=0) + 2
        inputs = "\n".join(_hanging(f"{name} = ", text) for name, text in self.inputs)
        answers = "\n".join(_hanging(name.ljust(width), text) for name, text in self.answers)
        return "\n\n".join(filter(None, [inputs, answers]))


@dataclass(frozen=True)
class Evidence:
    """How one statistical statement was settled."""

    statement: str
    quantity: str  # what was estimated, such as "mean of score" or "share of draws"
    needs: str  # what the statement asks of it, such as "> 0.95"
    estimate: float
    low: float
    high: float
    draws: int
    exact: bool  # false for means, whose error rate is approximate
    verdict: Verdict

    def __str__(self) -> str:
        state = {"pass": "established", "fail": "refuted"}.get(self.verdict, "undecided")
        return (
            f"{self.statement}: {state}. The {self.quantity} is {self.estimate:.4g}, "
            f"{'exact' if self.exact else 'approximate'} interval [{self.low:.4g}, "
            f"{self.high:.4g}], after {self.draws} draws; it must be {self.needs}."
        )


@dataclass(frozen=True)
class Series:
    """One set of marks. `low` and `high` bound each y; "cells" fills the unit square at (x, y)."""

    label: str
    style: Literal["points", "line", "cells"]
    x: tuple[float, ...]
    y: tuple[float, ...]
    low: tuple[float, ...] = ()
    high: tuple[float, ...] = ()


@dataclass(frozen=True)
class Plot:
    """The numbers of a picture. `y_ticks` names the rows 0, 1, ... of a plot of cells."""

    title: str
    x_label: str
    y_label: str
    series: tuple[Series, ...]
    y_ticks: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Result:
    """The verdict on one spec. A check fills the first group of fields, the runner the second."""

    verdict: Verdict
    cases: int = 0  # cases judged, draws made or cuts tried
    reason: str = ""  # why it did not pass
    counterexample: Counterexample | None = None
    diagnosis: str = ""
    blame: tuple[str, ...] = ()  # the bound roles at fault
    evidence: tuple[Evidence, ...] = ()
    notes: tuple[str, ...] = ()
    tallies: dict[str, int] = field(default_factory=dict)  # "scikit-learn erred" -> cases
    not_checked: tuple[str, ...] = ()
    pasted_test: str = ""
    plots: tuple[Plot, ...] = ()

    id: str = ""
    kind: Kind = "causal"
    roles: tuple[str, ...] = ()
    family: str = ""  # one of FAMILIES, or empty for a behaviour spec or a pipeline
    claim: str = ""
    path: str = ""
    line: int = 1
    seconds: float = 0.0
    replay: str = ""  # a shell command
    waiver: str = ""  # the reason given, when the verdict is "waived"

    @property
    def failed(self) -> bool:
        return self.verdict in FAILING

    @property
    def remarks(self) -> tuple[str, ...]:
        """What a reader should know whatever the verdict."""
        counts = (f"{what} on {n} case{'s' * (n != 1)}." for what, n in self.tallies.items())
        return (*self.notes, *counts)

    @property
    def message(self) -> str:
        """The whole explanation as plain text."""
        paragraphs = [
            self.waiver and f"Waived: {self.waiver}",
            self.reason,
            str(self.counterexample or ""),
            "\n".join(map(str, self.evidence)),
            self.diagnosis,
            "\n".join([*self.remarks, *(f"Not checked: {what}" for what in self.not_checked)]),
        ]
        return "\n\n".join(filter(None, paragraphs))


@dataclass(frozen=True)
class BoundRole:
    role: str
    call: str
    convention: str = ""
    precision: str = ""


@dataclass(frozen=True)
class Waiver:
    pattern: str
    reason: str
    needed: bool | None = None  # None when some spec that it covers did not run


@dataclass(frozen=True, kw_only=True)
class Run:
    """All results, with what is needed to repeat them."""

    subject: str  # names the code under test, in a few words
    seed: int
    results: tuple[Result, ...] = ()
    versions: dict[str, str] = field(default_factory=dict)
    bindings: tuple[BoundRole, ...] = ()
    waivers: tuple[Waiver, ...] = ()
    not_checked: tuple[str, ...] = ()  # beyond what single results list: unbound roles, say
    started: str = ""  # ISO 8601
    seconds: float = 0.0
    interrupted: bool = False
    problem: str = ""  # the UsageError that stopped the run, if any

    @property
    def exit_code(self) -> int:
        if self.interrupted:
            return 130
        if self.problem or all(result.verdict == "skipped" for result in self.results):
            return 2
        return int(any(result.failed for result in self.results))


def _hanging(prefix: str, text: str) -> str:
    return prefix + text.replace("\n", "\n" + " " * len(prefix))
