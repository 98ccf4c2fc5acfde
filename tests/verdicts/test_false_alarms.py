"""Right code passes, and the comparison rule still catches what is subtly wrong."""

from functools import partial

import numpy as np
import pytest

import harness
from harness import inhouse
from tests.benchmarks import stress
from tests.controls import plain, vectorised

from .stages import accepts, family_specs, result_of


@pytest.mark.slow
@pytest.mark.parametrize("control", [plain, vectorised], ids=["plain", "vectorised"])
@pytest.mark.parametrize("role", plain.ROLES)
def test_controls_pass_every_family(control, role):
    for spec in family_specs():
        if spec.roles == (role,):
            result = result_of(role, control.ROLES[role], spec.family)
            assert result.verdict == "pass", f"{spec.id}\n{result.message}"


def test_stress_problems():
    for method, (counted, failed) in stress.measure(100).items():
        assert failed == 0 if method in stress.STABLE else failed > 0.9 * counted > 0, method


def test_an_exact_zero_beside_an_open_answer_allows_for_rounding():
    X, y = [[0], [0], [0], [1], [0], [1], [1], [1], [0]], [1, 1, 1, 0, 0, 0, 0, 0, 1]
    assert accepts("studentized_residuals", plain.ROLES["studentized_residuals"], X=X, y=y)


def test_cooks_distance_may_subtract_a_high_leverage_from_one():
    def by_the_formula(X, y):
        q, _ = np.linalg.qr(np.c_[np.ones(len(y)), X])
        leverage, residuals = (q**2).sum(axis=1), y - q @ (q.T @ y)
        return residuals**2 * leverage / (2 * (residuals @ residuals) * (1 - leverage) ** 2)

    assert accepts("cooks_distance", by_the_formula, X=[[0], [1], [1e6]], y=[0, 0, 1])


def test_ridge_may_append_its_penalty_to_tiny_columns():
    data = {"X": [[0], [-3e-8]], "y": [0, 1], "X_new": [[-2e9]]}
    assert accepts("ridge", vectorised.ROLES["ridge"], **data, alpha=10.0)


def test_a_fault_on_zeros_fails_the_degenerate_family_alone():
    def skips_zeros(y_true, y_pred):
        y_true, y_pred = (np.ravel(values).astype(float) for values in (y_true, y_pred))
        return inhouse.mape(y_true[y_true != 0], y_pred[y_true != 0])

    assert result_of("mape", skips_zeros, "degenerate", explains=False).verdict == "fail"
    assert result_of("mape", skips_zeros, "forms").verdict == "pass"


def test_another_default_passes_with_a_remark():
    result = result_of("ridge", lambda alpha=2.0: inhouse.Ridge(alpha), explains=False)
    assert result.verdict == "pass"
    assert "The default alpha of ridge is 2.0" in result.message


def always_shuffled(n_splits=5, random_state=None):
    return inhouse.KFold(n_splits, shuffle=True, random_state=random_state)


def test_a_kfold_that_always_shuffles_can_say_so():
    assert "convention: shuffled" in result_of("kfold", always_shuffled).diagnosis
    assert harness.check({"kfold": harness.Declared(always_shuffled, convention="shuffled")})


def plain_holdout(shuffles, test_size):
    return inhouse.Holdout(test_size, shuffles)


def test_a_holdout_with_no_shuffle_option_may_not_test_its_first_rows():
    class Backwards(inhouse.Holdout):
        def __init__(self, test_size=0.3):
            super().__init__(test_size, shuffle=False)

        def split(self, X):
            return [(len(X) - 1 - train, len(X) - 1 - test) for train, test in super().split(X)]

    assert "trains on rows after" in result_of("holdout", Backwards).reason
    for shuffle in True, False:
        result = result_of("holdout", partial(plain_holdout, shuffle))
        assert result.verdict == "pass"
