"""The catalogue's shape, and worked examples of mistakes that have been shipped."""

import inspect
import re
from collections import Counter
from typing import get_args

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from harness import inhouse
from harness.faults import FAULTS
from harness.faults.registry import Kind, fault

NAN = np.nan
BY_NAME = {planted.name: planted for planted in FAULTS}


def test_there_are_at_least_a_hundred_with_unique_names():
    assert len(BY_NAME) == len(FAULTS) >= 100


def test_every_role_has_three_and_every_kind_occurs():
    counts = Counter(planted.role for planted in FAULTS)
    assert [role for role in inhouse.ROLES if counts[role] < 3] == []
    assert {planted.kind for planted in FAULTS} == set(get_args(Kind))


def test_no_two_faults_of_a_role_are_described_alike():
    assert len({(planted.role, planted.mistake) for planted in FAULTS}) == len(FAULTS)


@pytest.mark.parametrize("name", BY_NAME)
def test_each_is_named_and_described_and_has_its_roles_call(name):
    def parameters(call):
        return [(p.name, p.kind, p.default) for p in inspect.signature(call).parameters.values()]

    planted = BY_NAME[name]
    assert re.fullmatch(rf"{planted.role}(_[a-z0-9]+)+", name)
    assert re.fullmatch(r"(also |never |still )?[a-z]+s .*[^.]", planted.mistake)
    assert parameters(planted.call) == parameters(inhouse.ROLES[planted.role])


@pytest.mark.parametrize(("role", "complaint"), [("r2", "two faults"), ("r3", "unknown role")])
def test_a_bad_declaration_is_refused(role, complaint):
    def squared_correlation(y_true, y_pred): ...

    with pytest.raises(ValueError, match=complaint):
        fault(role, "formula")(squared_correlation)


def column(*values):
    return np.array(values)[:, None]


def called(*arguments):
    return lambda function: function(*arguments)


def coefficients(X, y):
    def observe(model_class):
        model = model_class().fit(X, y)
        return [model.intercept_, *model.coef_]

    return observe


def fitted_values(X, y, **options):
    return lambda model_class: model_class(**options).fit(X, y).predict(X)


def z_scores(*values):
    return lambda scaler: scaler().fit(column(*values)).transform(column(*values)).ravel()


def rows_tested(rows, **options):
    return lambda splitter: np.concatenate([t for _, t in splitter(**options).split(range(rows))])


def rows_trained(rows, fold, **options):
    return lambda splitter: list(splitter(**options).split(range(rows)))[fold][0]


def two_step_season(y, horizon):
    return inhouse.seasonal_naive(y, horizon, 2)


def features_after_fit(model_class):
    X = column(1.0, 3.0)
    model_class().fit(X, [0, 1])
    return X.ravel()


def rows_tested_on_second_use(splitter_class):
    splitter = splitter_class(n_splits=2)
    list(splitter.split(range(4)))
    return np.concatenate([test for _, test in splitter.split(range(6))])


def seed_zero_repeats(splitter_class):
    observe = rows_tested(100, shuffle=True, random_state=0)
    return np.array_equal(observe(splitter_class), observe(splitter_class))


# The fault, how to observe it, its wrong answer, and the right one: a value or a refusal.
EXAMPLES = [
    ("sse_half_the_mse", called([1, 2], [0, 0]), 1.25, 5),
    ("rmse_lacks_the_root", called([0], [3]), 9, 3),
    ("mape_divides_by_forecast", called([4], [5]), 0.2, 0.25),
    ("smape_lacks_the_two", called([1], [3]), 0.5, 1),
    ("r2_squared_correlation", called([1, 2, 3], [3, 2, 1]), 1, -3),
    ("mase_scaled_by_test_values", called([4, 8], [6, 6], [1, 2, 3]), 0.5, 2),
    (
        "ridge_penalises_intercept",
        coefficients(column(-1, 1), [9, 11]),
        [20 / 3, 2 / 3],
        [10, 2 / 3],
    ),
    ("line_misplaced_bracket", called([0, 2], [1, 5]), (8, -5), (2, 1)),
    (
        "ols_one_feature_at_a_time",
        coefficients([[0, 0], [1, 0], [0, 2]], [1, 3, 7]),
        [7 / 3, -1, 2.5],
        [1, 2, 3],
    ),
    ("kfold_drops_remainder", rows_tested(5, n_splits=2), range(4), range(5)),
    ("holdout_cuts_a_row_late", rows_tested(4, test_size=0.5, shuffle=False), [3], [2, 3]),
    ("backtest_loses_last_origin", lambda f: len(f(inhouse.naive, range(6), 2, 2)), 2, 3),
    ("purged_kfold_skips_purge_at_end", rows_trained(4, 0, n_splits=2, label_span=2), [2, 3], []),
    (
        "purged_kfold_starts_at_label_end",
        rows_trained(6, 1, n_splits=2, label_span=2),
        range(3),
        [0],
    ),
    ("seasonal_naive_short_history", called([1, 2, 3], 4, 4), [1, 2, 3, NAN], ValueError),
    ("mse_broadcasts_column", called(column(1, 2, 3), [1, 2, 3]), 4 / 3, 0),
    ("mse_integers_wrap", called(np.uint8([0]), np.uint8([20])), 144, 400),
    ("scaler_keeps_integer_type", z_scores(1, 2, 4), [-1, 0, 1], np.divide([-4, -1, 5], 14**0.5)),
    ("line_integer_means", lambda line: line([1, 2, 3, 4], [1, 3, 2, 5])[0], 4 / 3, 1.1),
    ("mae_aligns_by_label", called(pd.Series([1, 2, 3]), pd.Series([1, 2, 3], [1, 2, 3])), 1, 0),
    ("rolling_mean_back_fills_gaps", called([1, NAN, 9], 1), [1, 9, 9], [1, NAN, 9]),
    (
        "rolling_mean_warm_up_from_whole_series",
        called([1, 2, 30], 2),
        [11, 1.5, 16],
        [NAN, 1.5, 16],
    ),
    (
        "backtest_steps_on_true_values",
        called(two_step_season, [1, 2, 30, 40, 50], 2, 3),
        [[1, 2, 30]],
        [[1, 2, 1]],
    ),
    ("lags_include_present_row", lambda lags: lags([1, 2, 9], 2)[-1].mean(), 5.5, 1.5),
    ("scaler_inexact_constant", z_scores(0.1, 0.1, 0.1), [-1, -1, -1], [0, 0, 0]),
    ("correlation_inexact_constant", called([0.1] * 3, [0.1] * 3), 1, NAN),
    ("mae_drops_nan_rows", called([100, 200], [NAN, 200]), 0, ValueError),
    ("rmse_cuts_unequal_lengths", called([1, 2, 3], [2, 3]), 1, ValueError),
    ("knn_cuts_neighbours_to_rows", fitted_values(column(0, 1), [2, 4]), [3, 3], ValueError),
    ("line_one_pass_sums", lambda line: line(1e8 + np.arange(3), [1, 3, 5])[0], 2 / 3, 2),
    ("ols_overwrites_features", features_after_fit, [-1, 1], [1, 3]),
    ("kfold_remembers_length", rows_tested_on_second_use, range(4), range(6)),
    ("kfold_seed_zero_is_no_seed", seed_zero_repeats, False, True),
    ("holdout_seed_zero_is_no_seed", seed_zero_repeats, False, True),
    (
        "polynomial_ignores_degree",
        fitted_values(column(-1, 0, 1), [3, 0, 3], degree=2),
        [2, 2, 2],
        [3, 0, 3],
    ),
    ("rmse_averages_batches", called(np.repeat([0, 4], 256), np.zeros(512)), 2, 8**0.5),
]


@pytest.mark.parametrize(
    ("name", "observe", "wrong", "right"), EXAMPLES, ids=[e[0] for e in EXAMPLES]
)
def test_worked_example(name, observe, wrong, right):
    planted = BY_NAME[name]
    assert np.shape(observe(planted.call)) == np.shape(wrong)
    assert_allclose(observe(planted.call), wrong, atol=1e-12)
    if right is ValueError:
        with pytest.raises(ValueError):
            observe(inhouse.ROLES[planted.role])
    else:
        result = observe(inhouse.ROLES[planted.role])
        assert np.shape(result) == np.shape(right)
        assert_allclose(result, right, atol=1e-12)


def test_the_pseudo_inverse_of_the_gram_matrix_drops_a_column():
    observe = fitted_values(1e4 + column(0, 1, 2), [1, 3, 5])
    assert observe(BY_NAME["ols_pseudo_inverse_of_gram"].call).round(2).tolist() == [3, 3, 3]
    assert_allclose(observe(inhouse.OLS), [1, 3, 5])


@pytest.mark.filterwarnings("error")
def test_gradient_descent_diverges_in_silence():
    descent = BY_NAME["ols_gradient_descent_diverges"].call
    assert_allclose(fitted_values(column(0, 1, 2), [1, 3, 5])(descent), [1, 3, 5])
    observe = fitted_values(100 * column(0, 1, 2), [1, 3, 5])
    assert 1e40 < np.abs(observe(descent)).max() < np.inf
    assert_allclose(observe(inhouse.OLS), [1, 3, 5])


def test_scaling_before_the_split_lets_a_test_row_into_training():
    shown = []

    class Recorder(inhouse.OLS):
        def fit(self, X, y):
            shown.append(X.ravel())
            return super().fit(X, y)

    for run in BY_NAME["cross_validate_scales_before_split"].call, inhouse.cross_validate:
        run(Recorder, column(0, 2, 10), [1, 2, 3], [([0, 1], [2])])
    assert np.round(shown, 3).tolist() == [[-0.926, -0.463], [0, 2]]
