import pytest

from harness import inhouse
from harness.roles import ROLES
from harness.roles.conventions import conventions_of
from tests.binding import conventional
from tests.binding.helpers import assert_pasted_test_fails, result_of

every_convention = pytest.mark.parametrize(
    ("role", "name"), [(role, name) for role in ROLES for name in conventions_of(role)]
)


@every_convention
def test_a_declared_convention_passes(role, name):
    result = result_of(role, getattr(conventional, f"{role}_{name}"), convention=name)
    assert result.verdict == "pass", result.message


@every_convention
def test_an_undeclared_convention_fails_and_is_named(role, name):
    result = result_of(role, getattr(conventional, f"{role}_{name}"))
    assert result.verdict == "fail"
    assert f"convention: {name}" in result.diagnosis
    assert_pasted_test_fails(result)


def never_shuffled(n_splits):
    return inhouse.KFold(n_splits)


@every_convention
def test_standard_code_fails_under_a_convention_that_it_does_not_follow(role, name):
    # Code that has a `shuffle` option is told what to do, so that convention would not apply.
    standard = never_shuffled if role == "kfold" else inhouse.ROLES[role]
    result = result_of(role, standard, convention=name)
    assert result.verdict == "fail"
    assert_pasted_test_fails(result)


@pytest.mark.parametrize(
    ("role", "code", "precision", "advice"),
    [
        ("mse", conventional.single_mse, "float32", "precision: float32"),
        ("mae", conventional.rounded_mae, {"decimals": 3}, "precision: {decimals: 3}"),
        ("ols", conventional.Descent, {"iterative": 1e-4}, "precision: "),
    ],
)
def test_a_lower_precision_passes_only_once_declared(role, code, precision, advice):
    undeclared = result_of(role, code)
    assert undeclared.verdict == "fail"
    assert advice in undeclared.diagnosis
    declared = result_of(role, code, precision=precision)
    assert declared.verdict == "pass", declared.message


def test_declared_decimals_are_those_of_the_percentage():
    keys = {"convention": "percent", "precision": {"decimals": 2}}
    assert result_of("mape", conventional.rounded_percent, **keys).verdict == "pass"
    assert result_of("mape", conventional.whole_percent, **keys).verdict == "fail"


def test_not_converging_is_told_from_being_wrong():
    keys = {"precision": {"iterative": 1e-4}}
    slow = result_of("ols", conventional.Descent, "conditioning", **keys)
    wrong = result_of("ols", conventional.BiasedDescent, **keys)
    assert slow.failed and wrong.failed
    assert "did not converge" in slow.message
    assert "did not converge" not in wrong.message
