"""Workflow commands that make GitHub Actions show each failure on its spec's line."""

from harness.report import facts
from harness.report.escape import workflow_message, workflow_property
from harness.report.findings import findings
from harness.report.wording import describe
from harness.result import Result, Run


def annotations(run: Run) -> str:
    """One line for each failure, each with its newline; nothing for a run that passed."""
    found = [finding for section in findings(run).values() for finding in section]
    # GitHub shows only the first few, so each cause gets its turn before any gets a second.
    results = [finding.lead for finding in found]
    results += [result for finding in found for result in finding.others]
    lines = [_annotation(result) for result in results]
    if warning := facts.warning(run):
        lines.insert(0, _error(warning, title=f"harness: {facts.outcome(run)}"))
    return "".join(lines)


def _annotation(result: Result) -> str:
    place = {"file": result.path, "line": str(result.line)} if result.path else {}
    return _error(describe(result), **place, title=f"{result.verdict.upper()} {result.id}")


def _error(message: str, **properties: str) -> str:
    listed = ",".join(f"{name}={workflow_property(value)}" for name, value in properties.items())
    return f"::error {listed}::{workflow_message(message)}\n"
