import json

import numpy as np
import pytest

from harness import Declared, inhouse
from harness.checks.property import LOOSE_COMPARISON

from .running import catalogue, planted, result_of

ROOT_OF_MSE = """
    given:
      data: predictions(rows=integers(10, 40))
    always:
      - rmse(data.y_true, data.y_pred)**2 == mse(data.y_true, data.y_pred)
"""
SUM_TO_ZERO = """
    cases: 5
    given:
      data: regression(rows=20, columns=2)
    always:
      - sum(data.y - ols(data.X, data.y).predict(data.X)) == 0
"""


def test_a_true_claim_passes_on_the_cases_asked_for(run):
    result = run(ROOT_OF_MSE, cases=37)
    assert (result.kind, result.verdict, result.cases) == ("property", "pass", 37)


def test_a_failure_gives_the_statement_both_sides_and_a_small_case(run):
    result = run(ROOT_OF_MSE, planted("rmse_lacks_the_root"))
    assert result.verdict == "fail"
    assert result.reason.startswith("This is false: rmse(data.y_true, data.y_pred)**2 ==")
    assert result.counterexample.rows <= 2
    left, right = (float(text) for _, text in result.counterexample.answers)
    assert left == pytest.approx(right**2) != right


@pytest.mark.parametrize("name", ["rmse_lacks_the_root", "mse_variance_of_errors"])
def test_of_several_bound_roles_the_faulty_one_is_blamed(run, name):
    (role,) = planted(name)
    result = run(ROOT_OF_MSE, inhouse.ROLES | planted(name))
    assert result.blame == (role,)
    assert result.diagnosis.startswith(f"The fault is in {role} ")


def test_a_false_claim_is_not_blamed_on_the_subject(run):
    result = run(ROOT_OF_MSE.replace("**2", ""))
    assert (result.verdict, result.blame) == ("fail", ())
    assert "the claim itself may be at fault" in result.diagnosis


def test_a_subject_that_raises_is_an_error_with_its_message(run):
    def rmse(y_true, y_pred):
        raise RuntimeError("no licence")

    result = run(ROOT_OF_MSE, {"rmse": rmse})
    assert (result.verdict, result.blame) == ("error", ("rmse",))
    assert "RuntimeError: no licence" in result.reason


def test_nan_from_the_subject_fails(run):
    result = run(ROOT_OF_MSE, {"rmse": lambda y_true, y_pred: np.nan})
    assert result.verdict == "fail"
    assert "holds NaN" in result.reason


def test_equality_with_zero_allows_for_rounding_and_little_more(run):
    class Biased(inhouse.OLS):
        def predict(self, X):
            return super().predict(X) + 1e-7

    result = run(SUM_TO_ZERO)
    assert (result.verdict, result.tallies) == ("pass", {})
    assert run(SUM_TO_ZERO, {"ols": Biased}).verdict == "fail"


@pytest.mark.parametrize(
    ("coarsen", "precision"),
    [(np.float32, "float32"), (lambda value: round(value, 3), {"decimals": 3})],
)
def test_a_coarse_answer_passes_only_when_declared(run, coarsen, precision):
    def rmse(y_true, y_pred):
        return coarsen(inhouse.rmse(y_true, y_pred))

    assert run(ROOT_OF_MSE, {"rmse": rmse}).verdict == "fail"
    assert run(ROOT_OF_MSE, {"rmse": Declared(rmse, precision=precision)}).verdict == "pass"


def test_a_small_coefficient_gets_no_allowance_from_a_large_one(run):
    class LosesTheCurve(inhouse.Polynomial):
        def fit(self, X, y):
            super().fit(X, y)
            self.coef_ = self.coef_ * [1, 1, 1.01]

    text = """
        let:
          x: linspace(0, 1e6, 10)
        always:
          - polynomial(x, 1 + 1e-6 * x + 1e-12 * x**2, degree=2).coef / [1, 1e-6, 1e-12] == 1
    """
    assert run(text).verdict == "pass"
    assert run(text, {"polynomial": LosesTheCurve}).verdict == "fail"


def test_a_large_gap_that_rounding_explains_is_reported(run):
    text = "always: line(1e15 + [0, 1, 2], [0, 1, 2]).slope == 1"
    result = run(text, {"line": lambda x, y: (1.5, -1.5e15)})
    assert (result.verdict, result.tallies) == ("pass", {LOOSE_COMPARISON: 1})


@pytest.mark.parametrize(
    ("statement", "verdict"),
    [
        ("increasing(naive([1], 3))", "fail"),
        ("never_falls(naive([1], 3))", "pass"),
        ("decreasing(drift([2, 1], 3))", "pass"),
        ("never_rises(drift([1, 2], 3))", "fail"),
        ("2 < mae([0], [3]) < 4", "pass"),
        ("3 < mae([0], [3]) < 4", "fail"),
        ("4 >= mae([0], [3]) and mae([0], [3]) != 3", "fail"),
        ("close(mae([0], [3]), 2.5, within=0.5)", "pass"),
        ("close(mae([0], [3]), 2.5, within=0.4)", "fail"),
        ("close(mae([0], [3]), 3.5, within=0.4)", "fail"),
        ("rounds_to(mae([0], [0.126]), 0.13)", "pass"),
        ("rounds_to(mae([0], [0.126]), 0.130)", "fail"),
        ("rounds_to(naive([-1260], 2), [-1.3e3, -1.26e3])", "pass"),
        ("mae([0], [3]) in [1, 2]", "fail"),
    ],
)
def test_statements_mean_what_they_say(run, statement, verdict):
    assert run(f"always: {statement}").verdict == verdict


def test_a_failure_names_the_item_of_for_each(run):
    result = run("for_each: {size: [1, 2, 3]}\nalways: mae([0], [size]) < 3")
    assert ("size", "3") in result.counterexample.answers


def test_a_spec_that_needs_a_missing_option_is_skipped_and_says_so(run):
    def mase(y_true, y_pred, y_train):
        return inhouse.mase(y_true, y_pred, y_train)

    result = run("always: mase([0], [2], [1, 0, 2], period=2) == 2", {"mase": mase})
    assert result.verdict == "skipped"
    assert result.not_checked == ("period of mase, which it does not take.",)


@pytest.mark.parametrize(
    ("name", "fault", "axis"),
    [
        ("regression/knn_ignores_column_order", "knn_skips_last_feature", 1),
        ("regression/ridge_ignores_row_order", "ridge_skips_first_row", 0),
    ],
)
def test_a_shrunk_permutation_still_reorders_all_of_the_data(name, fault, axis):
    result = result_of(catalogue()[name].place.path, planted(fault), k=name)
    inputs = {key: json.loads(text) for key, text in result.counterexample.inputs}
    assert sorted(inputs["order"]) == list(range(np.shape(inputs["data.X"])[axis]))
    assert result.counterexample.rows <= 6


@pytest.mark.parametrize("given", ["integers(1, 5)", "normal(5)", "normal(30, columns=25)"])
def test_a_failure_is_shrunk_whatever_a_spec_calls_x(run, given):
    result = run(f"given:\n  X: {given}\n  y: normal(5)\nalways:\n  - mse(y, y) + sum(X) > 1000")
    assert result.verdict == "fail"
    assert result.counterexample.rows == 1
