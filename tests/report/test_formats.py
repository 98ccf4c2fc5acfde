import json
from dataclasses import replace
from math import inf, nan
from xml.etree import ElementTree

import jsonschema
import pytest

from harness.report import json_report, junit, markdown, page
from harness.report.github import annotations
from harness.report.json_report import REPORT_SCHEMA
from harness.report.terminal import describe
from tests.report.runs import EVIDENCE, FAILING, PASSING, WRONG_R2, behaviour, run_of, run_saying

every_format = pytest.mark.parametrize("module", [json_report, junit, markdown, page])
UNFINISHED = [
    replace(PASSING, problem="harness.yaml:3:1: unknown key"),
    replace(PASSING, interrupted=True),
    run_of(),
]


@every_format
def test_every_report_records_how_to_repeat_the_run_and_what_it_left_out(module):
    text = module.render(replace(FAILING, seed=987654))
    facts = ("987654", "2.0.2", "lib:m", "percent", "We pass flat floats.", "_state")
    gaps = ("knn is not bound", "no weights", "needs --data")
    assert [fact for fact in facts + gaps if fact not in text] == []


@every_format
def test_the_same_results_give_the_same_bytes(module):
    assert module.render(FAILING) == module.render(FAILING)


@every_format
def test_every_report_shows_the_problem_that_stopped_the_run(module):
    text = module.render(run_of(problem="harness.yaml:3:1: unknown key"))
    assert "harness.yaml:3:1: unknown key" in text
    assert "stopped" in text.lower()
    assert "passed" not in text.lower()


@pytest.mark.parametrize("run", [PASSING, FAILING, run_saying("x"), *UNFINISHED])
def test_json_follows_its_schema(run):
    report = json.loads(json_report.render(run))
    jsonschema.validate(report, REPORT_SCHEMA)
    assert report["exit_code"] == run.exit_code
    assert (report["outcome"] == "passed") == (run is PASSING)


def test_the_schema_refuses_an_unknown_verdict():
    report = json.loads(json_report.render(PASSING))
    report["results"][0]["verdict"] = "fine"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(report, REPORT_SCHEMA)


def test_json_keeps_the_promised_keys():
    [result] = json.loads(json_report.render(run_of(WRONG_R2)))["results"]
    promised = {
        "id": "metrics/r2_agrees",
        "kind": "agreement",
        "roles": ["r2"],
        "verdict": "fail",
        "cases": 200,
        "seconds": 0.0,
        "message": WRONG_R2.message,
    }
    assert {key: result[key] for key in promised} == promised


def test_json_has_no_nan_or_infinity():
    run = run_of(behaviour("wild", evidence=(replace(EVIDENCE, estimate=nan, low=-inf),)))
    report = json.loads(json_report.render(run), parse_constant=pytest.fail)
    jsonschema.validate(report, REPORT_SCHEMA)
    [evidence] = report["results"][0]["evidence"]
    assert (evidence["estimate"], evidence["low"], evidence["high"]) == (None, None, 1.0)


def test_junit_counts_and_places_each_result():
    suite = ElementTree.fromstring(junit.render(FAILING)).find("testsuite")
    counts = [suite.get(name) for name in ("tests", "failures", "errors", "skipped")]
    assert counts == ["15", "6", "2", "3"]
    case = suite.find("testcase[@name='metrics/r2_agrees']")
    assert (case.get("classname"), case.get("file")) == ("metrics", WRONG_R2.path)
    assert case.get("line") == "6"
    assert case.find("failure").text.startswith(describe(WRONG_R2))
    waived = suite.find("testcase[@name='metrics/mape_forms']/skipped")
    assert waived.get("message") == "Waived: We pass flat floats."


@pytest.mark.parametrize("run", UNFINISHED)
def test_a_run_without_a_verdict_is_red_in_ci(run):
    assert ElementTree.fromstring(junit.render(run)).get("errors") == "1"
    assert annotations(run).startswith("::error title=harness")
    assert "PASSED" not in markdown.render(run)


def test_markdown_leads_with_the_failure_and_has_the_table():
    text = markdown.render(FAILING)
    assert text.index(describe(WRONG_R2)) < text.index("| r2 | **FAIL** | **FAIL** | - | - |")
    assert '"metrics/mae_forms": ' in text


def test_annotations_sit_on_the_claim_and_give_each_cause_its_turn():
    lines = annotations(FAILING).splitlines()
    assert len(lines) == sum(result.failed for result in FAILING.results)
    assert lines[0].startswith(
        "::error file=specs/metrics/r2_agrees.yaml,line=6,title=FAIL metrics/r2_agrees::"
    )
    assert lines[1].startswith("::error title=FAIL causal/features::")
    assert annotations(PASSING) == ""


def test_a_path_cannot_end_its_annotation_early():
    line = annotations(run_of(replace(WRONG_R2, path="a,b::c%0A.yaml")))
    assert line.startswith("::error file=a%2Cb%3A%3Ac%250A.yaml,line=6,")
