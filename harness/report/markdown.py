"""A summary for a pull request or a CI job's page."""

from collections.abc import Iterable, Iterator

from harness.report import facts
from harness.report.escape import markdown_block, markdown_text
from harness.report.findings import Finding, Severity, findings
from harness.report.matrix import matrix
from harness.report.wording import MARKS, counted, describe, describe_briefly, gist, waiver_yaml
from harness.result import Result, Run


def render(run: Run) -> str:
    return "\n\n".join(_blocks(run)) + "\n"


def _blocks(run: Run) -> Iterator[str]:
    yield f"# Check of {markdown_text(run.subject)}"
    yield f"**{facts.last_line(run)}**"
    if warning := facts.warning(run):
        yield markdown_block(warning)

    for severity, section in findings(run).items():
        yield f"## {severity.value}"
        for finding in section:
            yield from _finding(finding)

    table = matrix(run)
    if table.rows:
        yield "## Roles by family"
        rows = [["role", *table.columns], ["---"] * (len(table.columns) + 1)]
        rows += [[markdown_text(role), *map(_cell, cells)] for role, cells in table.rows.items()]
        yield "\n".join(f"| {' | '.join(row)} |" for row in rows)

    for heading, statements in facts.asides(run).items():
        yield f"## {heading}"
        yield _bullets(map(str, statements))

    yield "## Setup"
    for heading, entries in facts.setup(run).items():
        lines = (f"{name}: {value}" for name, value in entries.items())
        yield _folded(heading.capitalize(), _bullets(lines))


def _finding(finding: Finding) -> Iterator[str]:
    if finding.title:
        yield f"### {markdown_text(finding.title)} fails {counted(len(finding.results), 'spec')}"
    if finding.severity is Severity.HARDER:
        yield markdown_block("\n\n".join(map(describe_briefly, finding.results)))
        yield "If you never pass such input, say so in `harness.yaml`:"
        yield markdown_block(waiver_yaml(finding.results), "yaml")
    else:
        yield markdown_block(describe(finding.lead))
        if finding.others:
            yield "Also failing:"
            yield _bullets(f"{result.id}: {gist(result)}" for result in finding.others)
    if finding.lead.pasted_test:
        yield _folded("A test to paste", markdown_block(finding.lead.pasted_test, "python"))


def _cell(result: Result | None) -> str:
    if result is None:
        return "-"
    return f"**{MARKS[result.verdict]}**" if result.failed else MARKS[result.verdict]


def _bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {markdown_text(line)}" for line in lines)


def _folded(summary: str, body: str) -> str:
    return f"<details><summary>{summary}</summary>\n\n{body}\n\n</details>"
