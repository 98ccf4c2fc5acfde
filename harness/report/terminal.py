"""The report for a person at a terminal, or reading a CI log."""

import os
import shutil
import time
from collections.abc import Iterable
from textwrap import fill, indent
from typing import TextIO

from harness.report import facts
from harness.report.escape import encodable, one_line, visible
from harness.report.findings import Finding, Severity, findings
from harness.report.github import annotations
from harness.report.matrix import Matrix, matrix
from harness.report.wording import (
    MARKS,
    counted,
    describe,
    describe_briefly,
    gist,
    some_of,
    waiver_yaml,
)
from harness.result import Result, Run

__all__ = ["Terminal", "describe"]

FEW_RESULTS = 5  # a run this small is always shown in full
NOTES_SHOWN = 8
SECONDS_BETWEEN_LOG_LINES = 30
WIDTH = 100

_STYLES = {
    "fail": "1;31",
    "error": "1;31",
    "undecided": "1;33",
    "waived": "33",
    "pass": "32",
    "skipped": "2",
    "faint": "2",
    "bold": "1",
}
_ERASE_LINE = "\r\x1b[K"


class Terminal:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._live = stream.isatty() and os.environ.get("TERM") != "dumb"
        self._colour = self._live and not os.environ.get("NO_COLOR")
        self._status_shown = False
        self._last_log_line = time.monotonic()
        self._failures = 0

    def heading(self, subject: str, seed: int) -> None:
        self._say(one_line(f"Checking {subject} (seed {seed})"), "bold")

    def progress(self, done: int, total: int, result: Result) -> None:
        self._failures += result.failed
        status = f"{done}/{total} specs" + f", {self._failures} failing" * bool(self._failures)
        if self._live:
            # A line that wraps could not be erased. ASCII has one column for each character.
            line = encodable(one_line(f"{status}  {result.id}"), "ascii")
            self._write(line[: shutil.get_terminal_size().columns - 1])
            self._status_shown = True
            if done == total:
                self._write("")
        elif time.monotonic() - self._last_log_line >= SECONDS_BETWEEN_LOG_LINES:
            self._last_log_line = time.monotonic()
            self._say(status)

    def summary(self, run: Run, verbose: bool = False) -> None:
        verbose = verbose or len(run.results) <= FEW_RESULTS
        sections = findings(run)
        for severity, section in sections.items():
            self._section(severity.value)
            for finding in section:
                self._finding(finding, verbose)
        self._pasted_tests(finding.lead for section in sections.values() for finding in section)
        if verbose:
            self._the_rest([result for result in run.results if not result.failed])
        self._matrix(matrix(run))
        self._statements("Waived", facts.waivers(run))
        if not verbose:
            self._remarks(run)
        self._statements("Not checked", facts.not_checked(run))
        self._say("")
        if facts.warning(run) and not run.problem:
            self._say(facts.warning(run), "undecided")
        self._say(facts.last_line(run), "fail" if run.exit_code else "pass")

    def annotate(self, run: Run) -> None:
        """Print GitHub's annotations, whatever the stream's encoding."""
        self._write(annotations(run))

    def _finding(self, finding: Finding, verbose: bool) -> None:
        harder = finding.severity is Severity.HARDER
        if finding.title:
            self._say(f"\n{finding.title} fails {counted(len(finding.results), 'spec')}", "bold")
        if verbose or harder:
            for result in finding.results:
                self._result(result, describe(result) if verbose else describe_briefly(result))
        else:
            self._result(finding.lead, describe(finding.lead))
            self._one_line_each(finding.others)
        if harder:
            self._say("\n  If you never pass such input, say so in harness.yaml:", "faint")
            self._say(indent(waiver_yaml(finding.results), "    "))

    def _one_line_each(self, results: tuple[Result, ...]) -> None:
        if results:
            self._say("\n  Also failing (-v shows each in full):", "faint")
        for result in results:
            start = one_line(f"{result.verdict.upper()} {result.id}")
            self._say(f"    {start}: {gist(result, max(50, WIDTH - 6 - len(start)))}")

    def _pasted_tests(self, leads: Iterable[Result]) -> None:
        tests = [f"\n# {one_line(r.id)}\n{r.pasted_test.strip()}" for r in leads if r.pasted_test]
        if tests:
            self._section("Tests to paste into your own suite")
            self._say("\n\n".join(tests))

    def _the_rest(self, results: list[Result]) -> None:
        if results:
            self._section("Results that did not fail")
        for result in results:
            self._result(result, describe(result))

    def _result(self, result: Result, description: str) -> None:
        first_line, _, rest = description.partition("\n")
        effort = f"  {counted(result.cases, 'case')}" * (result.verdict == "pass")
        self._say(f"\n{first_line}{effort}", result.verdict)
        if rest:
            self._say(rest)

    def _matrix(self, table: Matrix) -> None:
        if not table.rows:
            return
        self._section("Roles by family")
        lines = [[("", "faint"), *((column, "faint") for column in table.columns)]]
        for role, cells in table.rows.items():
            marks = [
                (MARKS[cell.verdict], cell.verdict) if cell else ("-", "faint") for cell in cells
            ]
            lines.append([(one_line(role), ""), *marks])
        widths = [max(len(text) for text, _ in column) for column in zip(*lines, strict=True)]
        for line in lines:
            padded = (
                self._paint(text, style) + " " * (width - len(text))
                for (text, style), width in zip(line, widths, strict=True)
            )
            self._write("  ".join(padded).rstrip() + "\n")

    def _remarks(self, run: Run) -> None:
        notes = facts.notes(run)
        shown = facts.tallies(run) + notes[:NOTES_SHOWN]
        if shown:
            self._section("Remarks")
        for remark in shown:
            self._wrapped(f"{remark.text} ({some_of(remark.ids, 2)})", "  ", "    ")
        if len(notes) > NOTES_SHOWN:
            self._say(f"  -v shows {len(notes) - NOTES_SHOWN} more.", "faint")

    def _statements(self, heading: str, statements: list[facts.Statement]) -> None:
        if statements:
            self._section(heading)
        for statement in statements:
            self._wrapped(statement.text, "  ", "  ")
            if statement.ids:
                self._wrapped(", ".join(statement.ids), "    ", "    ", "faint")

    def _section(self, heading: str) -> None:
        self._say("\n" + f"== {heading} ".ljust(78, "="), "bold")

    def _wrapped(self, text: str, first: str, later: str, style: str = "") -> None:
        wrapped = fill(
            one_line(text),
            WIDTH,
            initial_indent=first,
            subsequent_indent=later,
            break_long_words=False,
            break_on_hyphens=False,
        )
        self._say(wrapped, style)

    def _say(self, text: str, style: str = "") -> None:
        # Escaping comes last, as wrapping can move "::" to the start of a line.
        self._write(self._paint(visible(text), style) + "\n")

    def _paint(self, text: str, style: str) -> str:
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if self._colour and style else text

    def _write(self, text: str) -> None:
        erase = _ERASE_LINE if self._status_shown else ""
        self._status_shown = False
        self._stream.write(erase + encodable(text, self._stream.encoding or "utf-8"))
        self._stream.flush()
