"""JUnit XML, as GitLab and Jenkins read it."""

from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from harness.report import facts
from harness.report.escape import one_line, visible
from harness.report.wording import describe, gist
from harness.result import Result, Run

_TAGS = {
    "fail": "failure",
    "undecided": "failure",
    "error": "error",
    "waived": "skipped",
    "skipped": "skipped",
}


def render(run: Run) -> str:
    root = Element("testsuites", name="harness")
    suite = _add(root, "testsuite", name=run.subject, timestamp=run.started)
    properties = _add(suite, "properties")
    for heading, entries in facts.setup(run).items():
        for name, value in entries.items():
            _add(properties, "property", name=f"{heading}.{name}", value=value)
    for number, statement in enumerate(facts.not_checked(run), 1):
        _add(properties, "property", name=f"not_checked.{number}", value=str(statement))

    # A CI server sees only test cases, so a run that stopped early needs one that is red.
    if warning := facts.warning(run):
        case = _add(suite, "testcase", classname="harness", name="run", time="0")
        _add(case, "error", warning, message=warning.partition("\n")[0], type=facts.outcome(run))
    for result in run.results:
        _add_case(suite, result)

    for element in root, suite:
        element.attrib.update(
            tests=str(len(suite.findall("testcase"))),
            failures=str(len(suite.findall("testcase/failure"))),
            errors=str(len(suite.findall("testcase/error"))),
            time=f"{run.seconds:.3f}",
        )
    suite.set("skipped", str(len(suite.findall("testcase/skipped"))))
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def _add_case(suite: Element, result: Result) -> None:
    case = _add(
        suite,
        "testcase",
        classname=result.id.rpartition("/")[0].replace("/", ".") or "specs",
        name=result.id,
        file=result.path,
        line=str(result.line),
        time=f"{result.seconds:.3f}",
    )
    if result.verdict in _TAGS:
        message = f"Waived: {result.waiver}" if result.verdict == "waived" else gist(result)
        text = f"{describe(result)}\n\n{result.pasted_test}".rstrip()
        _add(case, _TAGS[result.verdict], text, message=message, type=result.verdict)
    elif result.message:
        _add(case, "system-out", result.message)


def _add(parent: Element, tag: str, text: str = "", **attributes: str) -> Element:
    cleaned = {name: one_line(value) for name, value in attributes.items() if value}
    element = ElementTree.SubElement(parent, tag, cleaned)
    element.text = visible(text)
    return element
