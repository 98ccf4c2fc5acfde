import re

import pytest

from harness import Declared, inhouse

from .running import planted

# The forecast is the one value drawn, so each claim is about a known distribution.
UNIFORM = """
given:
  y: uniform(rows=1)
let:
  u: naive(y, horizon=1)[0]
"""


def usually(share):
    return f"usually: {{at_least: {share}, expect: u < 0.8}}"


@pytest.mark.parametrize(
    ("claim", "verdict", "truth", "is_exact"),
    [
        ("typically: u**2 < 0.45", "pass", 0.25, True),
        ("typically: u**2 > 0.45", "fail", 0.25, True),
        ("on_average: u**2 > 0.2", "pass", 1 / 3, False),
        ("on_average: 0.2 > u**2", "fail", 1 / 3, False),
        (usually(0.6), "pass", 0.8, True),
        (usually(0.95), "fail", 0.8, True),
    ],
)
def test_each_statistic_is_settled_with_its_interval(run, claim, verdict, truth, is_exact):
    result = run(UNIFORM + claim)
    (evidence,) = result.evidence
    assert (result.kind, result.verdict, evidence.exact) == ("statistical", verdict, is_exact)
    assert evidence.low < truth < evidence.high
    assert evidence.draws == result.cases < 1000
    assert result.counterexample is None


@pytest.mark.parametrize("statement", ["close(u, 0.5, within=0.25)", "0.25 <= u <= 0.75"])
def test_two_bounds_on_one_quantity_are_one_piece_of_evidence(run, statement):
    (evidence,) = run(f"{UNIFORM}typically: {statement}").evidence
    assert (evidence.quantity, evidence.needs) == ("median of u", ">= 0.25 and <= 0.75")
    assert 0.25 <= evidence.low < evidence.high <= 0.75


@pytest.mark.parametrize(("centre", "verdict"), [(0.5, "pass"), (0, "fail"), (1, "fail")])
def test_a_margin_between_two_random_values_is_held_on_both_sides(run, centre, verdict):
    result = run(f"{UNIFORM}typically: close(2 * u, u + {centre}, within=0.25)")
    assert result.verdict == verdict
    assert result.evidence[0].needs == ">= -0.25 and <= 0.25"


def test_undecided_fails_and_the_draws_that_it_advises_settle_it(run):
    claim = f"{UNIFORM}typically: u < 0.65\n"
    result = run(claim + "draws: 100")
    assert (result.verdict, result.failed, result.cases) == ("undecided", True, 100)
    advice = re.search(r"set `(draws: \d+)`", result.reason)[1]
    assert run(claim + advice).verdict == "pass"


def test_a_claim_on_its_bound_stays_undecided(run):
    result = run(f"{UNIFORM}typically: u < 0.5\ndraws: 500")
    assert result.verdict == "undecided"
    assert "more room" in result.reason


def test_rounding_does_not_separate_equals(run):
    assert run(f"{UNIFORM}typically: u * (1 + 1e-15) > u").verdict == "fail"
    assert run(f"{UNIFORM}typically: u * (1 + 1e-15) <= u").verdict == "pass"


def test_a_declared_precision_counts_in_the_subjects_favour(run):
    def naive(y, horizon):
        return inhouse.naive(y, horizon).round(1)

    claim = f"{UNIFORM}typically: naive(1 - y / 100, horizon=1)[0] < 1"
    declared = Declared(naive, precision={"decimals": 1})
    assert run(claim, {"naive": naive}).verdict == "fail"
    assert run(claim, {"naive": declared}).verdict == "pass"


SWEEP = """
    sweep:
      noise: [10, 80]
    given:
      data: trend(rows=40, noise=noise)
    let:
      score: r2(data.y, ols(data.X, data.y).predict(data.X))
    typically: decreasing(score)
"""


def test_a_sweep_names_its_points_and_is_plotted(run):
    result = run(SWEEP)
    assert result.evidence[0].quantity == "median of score at noise = 10 − score at noise = 80"
    ((series,),) = (plot.series for plot in result.plots)
    assert series.x == (10, 80)
    assert series.low[0] > 0.9 > 0.4 > series.high[1]


def test_of_several_bound_roles_the_faulty_one_is_blamed(run):
    result = run(SWEEP, inhouse.ROLES | planted("r2_rises_with_noise"))
    assert (result.verdict, result.blame) == ("fail", ("r2",))
    assert result.reason == "The draws refute this: decreasing(score)"


def test_a_seed_repeats_the_evidence_and_another_changes_it(run):
    first, again, other = (run(SWEEP, seed=seed).evidence for seed in (1, 1, 2))
    assert first == again != other
