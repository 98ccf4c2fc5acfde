"""Runs one bundled family in this process."""

import pytest

import harness
from harness.roles import ROLES
from harness.spec.discovery import BUNDLED


def result_of(role, code, family="agrees", cases=20, **keys):
    report = harness.check(
        {role: harness.Declared(code, **keys)},
        specs=BUNDLED / "families" / f"{family}.yaml",
        k=f"{ROLES[role].area}/{role}_{family}",
        cases=cases,
    )
    (result,) = report.results
    return result


def assert_pasted_test_fails(result):
    names = {}
    exec(result.pasted_test, names)
    (test,) = (value for name, value in names.items() if name.startswith("test_"))
    with pytest.raises(AssertionError):
        test()
    return test
