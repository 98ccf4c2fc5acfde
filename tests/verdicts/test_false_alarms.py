"""Right code passes, and the comparison rule still catches what is subtly wrong."""

import numpy as np
import pytest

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


def test_another_default_passes_with_a_remark():
    result = result_of("ridge", lambda alpha=2.0: inhouse.Ridge(alpha), explains=False)
    assert result.verdict == "pass"
    assert "The default alpha of ridge is 2.0" in result.message
