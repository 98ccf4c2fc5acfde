"""Each fault is wrong somewhere, unlike the others, and hidden where its kind says it is."""

from functools import cache
from itertools import combinations

import pytest

from harness.faults import FAULTS
from harness.inhouse import ROLES

from .trials import SITUATIONS, outcome, same

EVERYWHERE = [*SITUATIONS, "reused"]
observed = cache(outcome)


def each(faults):
    return pytest.mark.parametrize("fault", faults, ids=lambda fault: fault.name)


def alike(role, first, second, situation, rtol=1e-4):
    return same(observed(role, first, situation), observed(role, second, situation), rtol)


@each(FAULTS)
def test_gives_a_wrong_answer_and_not_just_a_refusal(fault):
    assert any(
        observed(fault.role, fault.call, situation) is not None
        and not alike(fault.role, fault.call, ROLES[fault.role], situation)
        for situation in EVERYWHERE
    )


@each([fault for fault in FAULTS if fault.kind in ("form", "numerical")])
def test_is_close_to_right_on_ordinary_data(fault):
    assert alike(fault.role, fault.call, ROLES[fault.role], "ordinary")


@pytest.mark.parametrize("role", ROLES)
def test_faults_of_one_role_can_be_told_apart(role):
    twins = [
        (first.name, second.name)
        for first, second in combinations([fault for fault in FAULTS if fault.role == role], 2)
        if all(alike(role, first.call, second.call, situation) for situation in EVERYWHERE)
    ]
    assert twins == []
