"""Each function, generator and mark does what its manual says."""

from textwrap import dedent

import numpy as np
import pytest

from harness import UsageError
from harness.binding.config import Config
from harness.binding.stage import Stage
from harness.checks.engine import run_spec
from harness.data import generators
from harness.data.draw import Draw
from harness.spec import arithmetic
from harness.spec.discovery import load_specs

# A spec must involve a role.
ALWAYS = "always:\n  - mae([0], [1]) == 1\n  - "

FACTS = [
    "abs([-2, 3]) == [2, 3] and sign([-2, 0]) == [-1, 0] and sqrt(9) == 3",
    "log(exp(2)) == 2 and sin(pi / 2) == 1 and is_nan(nan) and not is_nan(inf)",
    "floor(-1.5) == -2 and ceil(-1.5) == -1 and round(1.6) == 2",
    "sort([3, 1, 3]) == [1, 3, 3] and unique([3, 1, 3]) == [1, 3]",
    "cumsum([1, 2, 3]) == [1, 3, 6] and diff([1, 3, 6]) == [2, 3]",
    "sum([[1, 2], [3, 4]], axis=0) == [4, 6] and mean([1, 2, 6]) == 3",
    "var([1, 5]) == 4",
    "median([1, 2, 6]) == 2 and std([1, 5]) == 2",
    "min([2, 1, 3]) == 1 and max([2, 1, 3]) == 3",
    "argmin([2, 1, 3]) == 1 and argmax([2, 1, 3]) == 2",
    "any([1, 2] > 1) and not all([1, 2] > 1)",
    "len([[1, 2, 3]]) == 1 and width([[1, 2, 3]]) == 3",
    "range(3) == [0, 1, 2] and range(2, 7, 2) == [2, 4, 6]",
    "linspace(0, 1, 3) == [0, 0.5, 1] and repeat(7, 2) == [7, 7]",
    "join(1, [2, 3]) == [1, 2, 3] and join([[1], [2, 3]]) == [1, 2, 3]",
    "columns([1, 0], [0, 1]) == identity(2) and powers([2, 3], 2) == [[2, 4], [3, 9]]",
    "without([1, 2, 3], 1) == [1, 3] and replaced([1, 2], 0, 5) == [5, 2]",
    "where([1, 2] > 1, [10, 20], 0) == [0, 20]",
    "same([1, 2], [1, 2]) and not same([1, 1], [1])",
    "rounds_to(t_quantile(0.975, 10), 2.228)",
    "one_step_ahead(mean_forecast, [2, 4, 9, 1], every=2) == [2, 5]",
]


@pytest.mark.parametrize("fact", FACTS)
def test_a_worked_example_holds(run, fact):
    assert run(ALWAYS + fact).verdict == "pass"


def test_every_function_has_a_worked_example():
    assert [name for name in arithmetic.FUNCTIONS if f"{name}(" not in " ".join(FACTS)] == []


@pytest.mark.parametrize(("direction", "sign"), [("positive", 1), ("negative", -1), ("none", 0)])
def test_the_noise_of_a_trend_is_whole_and_half_open(direction, sign):
    data = generators.trend(Draw(np.random.default_rng(0)), 500, 2, 3, direction)
    assert set(data["y"] - 1 - sign * 2 * np.arange(500)) == {-3, -2, -1, 0, 1, 2}


def test_the_new_rows_of_a_regression_share_its_coefficients():
    data = generators.regression(Draw(np.random.default_rng(0)), 10, 3, noise=0, new_rows=4)
    assert data["X_new"].shape == (4, 3)
    np.testing.assert_allclose(data["y_new"], data["intercept"] + data["X_new"] @ data["coef"])


PLOT = """
    sweep:
      horizon: [1, 2]
    let:
      heights: naive([horizon], 3)
    always: heights > 0
    plot:
      marks:
        mark: {}
"""


@pytest.mark.parametrize(
    ("mark", "drawn"),
    [
        ("points([2, 1], [5, 6])", [("mark", "points", (1, 2), (6, 5))]),
        (
            "curve(range(3), heights)",
            [("mark 1", "line", (0, 1, 2), (1, 1, 1)), ("mark 2", "line", (0, 1, 2), (2, 2, 2))],
        ),
        (
            "folds(roll_forward(3, n_splits=2))",
            [("train", "cells", (0, 0, 1), (0, 1, 1)), ("test", "cells", (1, 2), (0, 1))],
        ),
    ],
)
def test_a_mark_becomes_its_series(run, mark, drawn):
    (plot,) = run(PLOT.format(mark)).plots
    assert [(s.label, s.style, s.x, s.y) for s in plot.series] == drawn


def test_a_mark_of_unequal_lengths_is_refused(tmp_path):
    path = tmp_path / "spec.yaml"
    path.write_text("claim: It is drawn." + dedent(PLOT.format("points([2, 1], [5])")))
    (spec,) = load_specs([path], Config())
    with pytest.raises(UsageError, match="x has 2 values, but y has 1"):
        run_spec(spec, Stage({}), 0, range(1))


@pytest.mark.parametrize(
    ("value", "complaint"),
    [
        ("one_step_ahead(r2, [1, 2])", "must be a forecast"),
        ("one_step_ahead(seasonal_naive, [1, 2])", "needs period="),
        ("backtest(ols, [1, 2, 3], initial=1, horizon=1)", "must be a forecast"),
        ("cross_validate(naive, [1, 2], [1, 2], leave_one_out(2))", "must be a model"),
    ],
)
def test_a_role_that_is_passed_to_another_must_fit(run, value, complaint):
    with pytest.raises(UsageError, match=complaint):
        run(f"always: {value} > 0")


def test_a_field_that_the_role_never_has_is_a_mistake_and_not_a_skip(run):
    with pytest.raises(UsageError, match="no field 'coef'"):
        run("always: knn([1, 2], [1, 2], n_neighbors=1).coef > 0")
