"""Right code passes, and the comparison rule still catches what is subtly wrong."""

import pytest

from tests.benchmarks import stress
from tests.controls import plain, vectorised

from .stages import family_specs, result_of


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
