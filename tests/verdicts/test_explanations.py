"""Failures are small, their pasted tests work, and their diagnoses are true."""

import statistics
from functools import cache

import numpy as np
import pytest

import harness
from harness import inhouse
from harness.checks import diagnosis
from harness.faults import FAULTS

from .stages import first_failure, result_of, run_pasted

explained = cache(first_failure)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault.name)
def test_pasted_test_fails_on_the_fault_and_passes_on_right_code(fault):
    if (result := explained(fault)) is None:
        pytest.skip("a behaviour spec catches this fault")
    run_pasted(result.pasted_test, inhouse.ROLES[fault.role])
    with pytest.raises(Exception, match=r".*") as failure:
        run_pasted(result.pasted_test, fault.call)
    assert not failure.errisinstance((NameError, SyntaxError))


@pytest.mark.slow
def test_median_counterexample_has_at_most_four_rows():
    results = filter(None, map(explained, FAULTS))
    assert statistics.median(result.counterexample.rows for result in results) <= 4


@pytest.fixture
def no_look_alikes(monkeypatch):
    monkeypatch.setattr(diagnosis, "FAULTS", ())


@pytest.mark.parametrize(
    ("role", "call", "said"),
    [
        ("mse", lambda a, b: inhouse.mse(a, b) / 2, "the right one times 1/2"),
        ("mae", lambda a, b: inhouse.mae(a, b) * len(a), "times n, the number of rows"),
        ("mse", lambda a, b: inhouse.sse(a, b) / (len(a) - 1 or 1), "times n/(n − 1)"),
        ("rmse", inhouse.mse, "a square root is missing"),
        ("r2", lambda a, b: inhouse.r2(b, a), "y_true and y_pred swapped"),
        ("mape", lambda a, b: 100 * inhouse.mape(a, b), "convention: percent"),
        ("r2", lambda a, b: round(inhouse.r2(a, b), 3), "precision: {decimals: 3}"),
        ("mae", lambda a, b: np.float32(inhouse.mae(a, b)), "precision: float32"),
        (
            "rolling_mean",
            lambda y, window: np.r_[np.nan, inhouse.rolling_mean(y, window)[:-1]],
            "shifted one row later",
        ),
    ],
)
def test_diagnosis_names_the_relation(no_look_alikes, role, call, said):
    assert said in result_of(role, call).diagnosis


def test_diagnosis_says_nothing_of_an_arbitrary_mistake():
    result = result_of("mae", lambda a, b: inhouse.mae(a, b) + abs(a[0]))
    assert result.verdict == "fail"
    assert result.diagnosis == ""


def test_diagnosis_counts_lost_digits(no_look_alikes):
    def one_pass(a, b):
        return (a @ a - 2 * a @ b + b @ b) / len(a)

    assert "a stable method keeps more" in result_of("mse", one_pass, "conditioning").diagnosis


def test_counterexample_does_not_drift_into_a_degenerate_case():
    result = result_of("r2", lambda a, b: np.corrcoef(a, b)[0, 1] ** 2)
    assert result.counterexample.rows == 2
    assert "undefined" not in result.message
    assert "nan" not in result.message


def halved(y_true, y_pred):
    return inhouse.mse(y_true, y_pred) / 2


def test_a_failed_behaviour_leads_to_the_wrong_call(tmp_path):
    spec = tmp_path / "root.yaml"
    spec.write_text(
        "claim: The RMSE is the root of the MSE.\n"
        "given: {d: predictions(20)}\n"
        "always: rmse(d.y_true, d.y_pred)**2 == mse(d.y_true, d.y_pred)\n"
    )
    (result,) = harness.check({"mse": halved, "rmse": inhouse.rmse}, specs=spec).failures
    assert result.blame == ("mse",)
    assert "the right one times 1/2" in result.diagnosis
    with pytest.raises(AssertionError):
        run_pasted(result.pasted_test, None)


def test_a_hidden_epsilon_is_not_called_float32(no_look_alikes):
    result = result_of("mae", lambda a, b: inhouse.mae(a, b) * (1 + 1e-7 * np.cos(a[0])))
    assert "digits are right" in result.diagnosis
    assert "float32" not in result.diagnosis


def test_a_missing_intercept_is_not_put_down_to_convergence():
    result = result_of("ols", lambda: inhouse.OLS(fit_intercept=False), tolerance=1e-4)
    assert result.verdict == "fail"
    assert "converge" not in result.message
