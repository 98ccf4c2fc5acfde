"""A check that no code could fail is a mistake in the spec, never a pass."""

import pytest

from harness import UsageError

WALK = "given:\n  y: random_walk(rows=10)\n"

SPECS = {
    "no cases": ("cases: 0\nalways: mae([0], [1]) == 1", "at least 1"),
    "no case wanted": (WALK + "where: len(y) > 10\nalways: mae(y, y) == 0", "no case meets"),
    "no case defined": ("always: r2([1], [1, 2]) < 1", "no case could be judged"),
    "no role": (WALK + "always: max(y) >= min(y)", "depends on a role"),
    "a value with itself": ("let:\n  e: mae([0], [1])\nalways: e == e", "with itself"),
    "empty for_each": ("for_each:\n  n: range(0)\nalways: mae([0], [n]) == n", "has 0 items"),
    "empty arrays": (WALK + "always: naive(y, 2)[2:] == y[:0]", "empty"),
    "all of nothing": (WALK + "always: all(naive(y, 2)[2:] > 0)", "empty"),
    "an empty value to agree on": (WALK + "agrees:\n  value: naive(y, 2)[2:]", "empty"),
    "an order of one item": (WALK + "always: increasing(naive(y, 1))", "at least two"),
    "NaN against NaN": (WALK + "always: lags(y, 1)[0] == nan", "holds NaN"),
    "NaN unequal to a number": (WALK + "always: lags(y, 1)[0] != 1", "holds NaN"),
    "only NaN to agree on": (WALK + "agrees:\n  value: lags(y, 1)[0]", "all NaN"),
    "broadcasting": (WALK + "always: columns(naive(y, 3)) == naive(y, 3)", "do not match"),
    "broadcasting in a sum": (WALK + "always: columns(y) - naive(y, 10) < 99", "do not match"),
    "a number as a truth": (WALK + "always: mae(y, y + 1)", "not something that is true"),
    "an infinite margin": (WALK + "always: close(mae(y, y), 0, within=inf)", "infinite margin"),
    "statistics of fixed data": ("typically: mae([0], [1]) > 0", "needs a generator"),
    "a probe that ignores the past": (
        WALK + "never_peeks:\n  series: y\n  value: rolling_mean(range(10), 2)",
        "ignores the past",
    ),
    "a probe that may see everything": (
        WALK + "never_peeks:\n  series: y\n  value: rolling_mean(y, 2)\n  sees: len(y)",
        "none can peek",
    ),
}


@pytest.mark.parametrize(("text", "complaint"), SPECS.values(), ids=SPECS)
def test_is_refused_with_its_place(run, text, complaint):
    with pytest.raises(UsageError, match=rf"spec\.yaml:\d+:\d+: .*{complaint}"):
        run(text)


def test_nan_as_the_stated_answer_can_be_checked(run):
    assert run(WALK + "always: is_nan(lags(y, 1)[0])").verdict == "pass"
    assert run(WALK + "always: is_nan(lags(y, 1)[1])").verdict == "fail"
