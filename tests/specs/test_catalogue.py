"""The bundled specs cover every role and behaviour, and the headline ones can fail."""

import re
from fnmatch import filter as matching
from pathlib import Path

import pytest

from harness import inhouse
from harness.result import FAMILIES
from harness.roles import ROLES

from .running import DOCS, catalogue, planted, result_of

BEHAVIOURS = (DOCS / "behaviours.md").read_text(encoding="utf-8").partition("## The data")[0]
TABLE_ROWS = [line for line in BEHAVIOURS.splitlines() if line.startswith("|")]
SKETCHES = Path(__file__).with_name("sketches")


def ids_in(row):
    return re.findall(r"`(.+?)`", row)


def test_every_behaviour_has_a_spec():
    covered = [int(m[1]) for row in TABLE_ROWS if ids_in(row) and (m := re.match(r"\| (\d+)", row))]
    assert covered == list(range(1, 38))


def test_every_id_in_the_table_exists():
    patterns = [pattern for row in TABLE_ROWS for pattern in ids_in(row)]
    assert [pattern for pattern in patterns if not matching(catalogue(), pattern)] == []


def test_every_role_has_a_spec_beside_its_families():
    assert {role for spec in catalogue().values() for role in spec.roles} == set(ROLES)


def test_no_id_is_caught_by_the_waiver_of_a_family():
    endings = tuple(f"_{family}" for family in ("agrees", *FAMILIES))
    assert [name for name in catalogue() if name.endswith(endings)] == []


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("fit/r2_falls_with_noise", "r2_rises_with_noise"),
        ("forecasts/naive_r2_near_one", "r2_rises_with_noise"),
        ("forecasts/naive_r2_near_one", "naive_repeats_the_mean"),
        ("generalisation/out_of_sample_error_is_larger", "ols_one_feature_at_a_time"),
        ("splitting/roll_forward_trains_on_the_past", "roll_forward_trains_on_future"),
        ("splitting/roll_forward_never_peeks", "roll_forward_trains_on_first_test_row"),
    ],
)
def test_a_fitting_fault_fails_each_headline_spec(name, fault):
    path, bind = catalogue()[name].place.path, planted(fault)
    assert result_of(path).verdict == "pass"
    result = result_of(path, inhouse.ROLES | bind)
    assert (result.verdict, result.blame) == ("fail", tuple(bind))


def test_a_spec_that_needs_the_data_folder_is_skipped_without_it():
    result = result_of(catalogue()["published/spy_naive_scores"].place.path)
    assert result.verdict == "skipped"
    assert "SPY.csv" in result.not_checked[0]


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("published/nist_linear", "ols_rounds_to_float32"),
        ("published/nist_polynomials", "polynomial_normal_equations"),
        ("published/nist_linear_standard_errors", "standard_errors_rounds_to_float32"),
    ],
)
def test_the_nist_specs_fail_an_unstable_method(name, fault, data_folder):
    path = catalogue()[name].place.path
    assert result_of(path, planted(fault), data=data_folder).verdict == "fail"


@pytest.mark.parametrize(
    "kind",
    [
        "agrees",
        "always",
        "never_peeks",
        "on_average",
        pytest.param("usually", marks=pytest.mark.slow),
    ],
)
def test_the_plainest_wording_of_each_kind_passes(kind):
    # One of these makes 2,000 forecasts in each draw, so its forecast skips the input checks.
    bind = inhouse.ROLES | {"naive": lambda y, horizon: y[-1:].repeat(horizon)}
    assert result_of(SKETCHES / f"{kind}.yaml", bind, cases=10).verdict == "pass"
