"""At a loosened error rate, a claim on its boundary is decided no more often than stated."""

import numpy as np
import pytest
from scipy import stats

from harness.checks import sequential
from harness.checks.intervals import median_interval, share_interval

ERROR = 0.05
RUNS = 400


def wrong_rates(of, draw, bound, most_draws=1500):
    """How often the truth, which is `bound`, is found to lie above it, and below it."""
    rng, schedule = np.random.default_rng(0), sequential.looks(of, most_draws)
    verdicts = []
    for _ in range(RUNS):
        sample, test = draw(rng, most_draws), sequential.Test(of, ">", bound)
        for size in schedule:
            if test.verdict == "undecided":
                test.values = sample[:size]
                test.look(ERROR / len(schedule))
        verdicts.append(test.verdict)
    return verdicts.count("pass") / RUNS, verdicts.count("fail") / RUNS


SHAPES = {
    "normal": (lambda rng, n: rng.normal(size=n), 0, 0),
    "exponential": (lambda rng, n: rng.exponential(size=n), 1, np.log(2)),
    "chi-squared": (lambda rng, n: rng.normal(size=n) ** 2, 1, stats.chi2.median(1)),
    "lognormal": (lambda rng, n: rng.lognormal(size=n), np.exp(0.5), 1),
    "t with 3 degrees": (lambda rng, n: rng.standard_t(3, size=n), 0, 0),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_means(shape):
    draw, mean, _ = SHAPES[shape]
    assert max(wrong_rates("mean", draw, mean)) <= ERROR


@pytest.mark.parametrize("shape", [*SHAPES, "cauchy"])
def test_medians(shape):
    draw, _, median = SHAPES.get(shape, (lambda rng, n: rng.standard_cauchy(n), None, 0))
    assert max(wrong_rates("median", draw, median)) <= ERROR


@pytest.mark.parametrize("share", [0.5, 0.9, 0.99])
def test_shares(share):
    assert max(wrong_rates("share", lambda rng, n: rng.random(n) < share, share)) <= ERROR


def test_means_need_the_tail_to_show_in_the_sample():
    """The stated assumption: a rare huge value that carries the mean defeats any such test."""
    rates = wrong_rates("mean", lambda rng, n: 1e4 * (rng.random(n) < 1e-4) + rng.normal(size=n), 1)
    assert rates[1] > 0.5


def test_a_clear_effect_is_established():
    assert wrong_rates("mean", lambda rng, n: rng.normal(0.3, size=n), 0) == (1, 0)


def test_share_interval_is_clopper_and_pearsons():
    interval = stats.binomtest(17, 40).proportion_ci(0.98)
    assert share_interval(17, 40, 0.01) == pytest.approx((17 / 40, *interval))


def test_median_interval_is_the_narrowest_within_the_error():
    _, low, high = median_interval(np.arange(100.0), 1e-3)
    assert stats.binom.cdf(low, 100, 0.5) <= 1e-3 < stats.binom.cdf(low + 1, 100, 0.5)
    assert low + high == 99
