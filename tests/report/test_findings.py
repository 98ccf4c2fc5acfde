from dataclasses import replace

import pytest

from harness.report.findings import Severity, findings
from harness.report.matrix import matrix
from tests.report.runs import FAILING, PASSING, behaviour, example, family, run_of


def grouped(run):
    return {
        severity: [[result.id for result in finding.results] for finding in section]
        for severity, section in findings(run).items()
    }


def test_each_failure_is_told_once_under_its_cause_the_most_serious_first():
    assert list(grouped(FAILING).items()) == [
        (Severity.ORDINARY, [["metrics/r2_agrees", "metrics/r2_sizes", "fit/noise"]]),
        (Severity.CLAIM, [["causal/features"]]),
        (Severity.HARDER, [["metrics/mae_forms", "metrics/mae_conditioning"]]),
        (Severity.ERROR, [["fit/empty"]]),
        (Severity.UNDECIDED, [["fit/walk"]]),
    ]
    assert findings(PASSING) == {}


def test_the_order_of_the_results_changes_no_group():
    assert grouped(replace(FAILING, results=FAILING.results[::-1])) == grouped(FAILING)


def test_ordinary_beats_a_diagnosis_which_beats_a_small_counterexample():
    run = run_of(
        family("r2", "conditioning", "fail"),
        family("r2", "degenerate", "fail", counterexample=example(5)),
        family("r2", "forms", "fail", counterexample=example(1)),
        family("r2", "state", "fail", counterexample=example(9), diagnosis="A factor of 2."),
        family("r2", "ordinary", "fail", counterexample=example(20)),
    )
    [finding] = findings(run)[Severity.ORDINARY]
    families = [result.family for result in finding.results]
    assert families == ["ordinary", "state", "forms", "degenerate", "conditioning"]


def test_several_suspects_stay_together_when_none_fails_alone():
    run = run_of(behaviour("noise", "fail", blame=("r2", "ols")), family("mae", "ordinary", "fail"))
    assert [finding.title for finding in findings(run)[Severity.CLAIM]] == ["ols, r2"]


def test_a_role_that_also_breaks_a_behaviour_is_not_merely_wrong_on_harder_cases():
    run = run_of(family("r2", "forms", "fail"), behaviour("noise", "fail", blame=("r2",)))
    assert list(findings(run)) == [Severity.CLAIM]


def test_errors_that_blame_no_role_are_not_called_wrong_and_share_their_reason():
    broken = {"blame": (), "reason": "The oracle cannot be imported."}
    run = run_of(*(family(role, "ordinary", "error", **broken) for role in ("mae", "r2")))
    assert grouped(run) == {Severity.ERROR: [["metrics/mae_agrees", "metrics/r2_agrees"]]}


@pytest.mark.parametrize(("blame", "verdict"), [("r2", "fail"), ("ols", "pass")])
def test_a_behaviour_counts_against_only_the_role_it_blames(blame, verdict):
    failure = behaviour("noise", "fail", blame=(blame,))
    table = matrix(run_of(family("r2", "forms"), behaviour("folds"), failure))
    assert table.columns == ("forms", "behaviour")
    assert list(table.rows) == ["r2"]
    assert [cell.verdict for cell in table.rows["r2"]] == ["pass", verdict]
