"""Each input on which a library is wrong at its defaults, and each convention that differs."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pytest import approx

from harness import inhouse
from harness.data import published
from harness.oracles import LIBRARIES, library_call, library_roles

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(params=LIBRARIES)
def bound(request):
    return lambda role: library_call(request.param, role)


def scikit_learn(role):
    return library_call("scikit-learn", role)


def statsmodels(role):
    return library_call("statsmodels", role)


def test_a_small_column_beside_a_large_one_counts(bound):
    X, y = [[0, 0], [1e7, 0], [0, 1], [1e7, 1]], [0, 0, 1, 1]
    assert_allclose(bound("ols")().fit(X, y).predict(X), y, atol=1e-14)


def test_one_hot_columns_give_the_group_means(bound):
    rng = np.random.default_rng(0)
    for rows in range(8, 200):
        groups, y = np.arange(rows) % 4, rng.normal(size=rows)
        X, means = np.eye(4)[groups], np.bincount(groups, y) / np.bincount(groups)
        assert_allclose(bound("ols")().fit(X, y).predict(X), means[groups], atol=1e-13)


def test_a_price_beside_a_volume_counts(bound, data_folder):
    spy = published.spy(data_folder, "2010-01-04", "2018-12-28")
    X, y = np.column_stack([spy.close, spy.volume])[:-1], spy.close[1:]
    assert inhouse.r2(y, bound("ols")().fit(X, y).predict(X)) == approx(0.999, abs=5e-4)


def test_a_line_on_timestamps(bound):
    y = np.arange(30.0)
    X = 1.7e9 + 60 * y[:, None]
    assert_allclose(bound("ols")().fit(X, y).predict(X), y, atol=1e-13)


def test_neighbours_among_timestamps():
    X = 1.7e9 + np.arange(10.0)[:, None]
    assert scikit_learn("knn")().fit(X, range(10)).predict(X[-1:]) == [7]


def test_r2_of_a_constant_whose_mean_is_rounded():
    assert scikit_learn("r2")([0.1] * 3, [0.11] * 3) == 0
    assert scikit_learn("r2")([0.1] * 3, [0.1] * 3) == 1


def test_no_percentage_error_comes_from_statsmodels():
    assert not {"mape", "smape"} & set(library_roles("statsmodels"))


def test_large_integers_do_not_wrap(bound):
    assert bound("mse")(np.int32([100_000]), np.int32([0])) == 1e10


def test_drift_on_tiny_values():
    assert_allclose(statsmodels("drift")([1e-6, 4e-6, 3e-6], 2), [4e-6, 5e-6], rtol=1e-14)


def test_naive_forecasts_are_exact():
    assert_array_equal(statsmodels("naive")([1e9, 0.1], 1), [0.1], strict=True)
    assert_array_equal(statsmodels("seasonal_naive")([1e9, 0.1, 7], 4, 3), [1e9, 0.1, 7, 1e9])


def test_r2_is_centred_even_without_an_intercept(bound):
    X = np.arange(60.0, 71)[:, None]  # NIST's NoInt1
    y = X[:, 0] + 70
    model = bound("ols")(fit_intercept=False).fit(X, y)
    assert (model.coef_[0], model.intercept_) == (approx(2.07438016528926, rel=1e-14), 0)
    assert scikit_learn("r2")(y, model.predict(X)) == approx(-0.157, abs=5e-4)


def test_a_single_row_keeps_its_intercept(bound):
    model = bound("ols")().fit([[0], [1], [2]], [5, 7, 9])
    assert_allclose(model.predict([[3]]), [11])


def test_deficient_rank_gives_the_fitted_values_of_full_rank(bound):
    x, y = np.random.default_rng(0).normal(size=(2, 12))
    X = np.column_stack([x, 4 * x, np.full(12, 0.1)])
    expected = inhouse.OLS().fit(x, y).predict(x)
    assert_allclose(bound("ols")().fit(X, y).predict(X), expected, atol=1e-14)


def test_ridge_penalises_the_sum_of_squares_and_not_the_intercept(bound):
    model = bound("ridge")(alpha=2).fit([[-1], [0], [1]], [98, 100, 102])
    assert (model.coef_[0], model.intercept_) == approx((1, 100))


def test_tied_neighbours_break_one_valid_way():
    model = scikit_learn("knn")(n_neighbors=1).fit([[0], [2], [9]], [10, 20, 30])
    assert model.predict([[1]])[0] in (10, 20)


def test_a_spread_that_is_small_beside_the_mean_is_no_constant(bound):
    X = 1e9 + np.tile([0, 2.0**-20], 50)[:, None]
    assert_allclose(bound("scaler")().fit(X).transform(X)[:2, 0], [-1, 1])


def test_cooks_distance_divides_by_the_rank():
    x, y = np.random.default_rng(0).normal(size=(2, 12))
    distances = statsmodels("cooks_distance")(np.column_stack([x, x]), y)
    assert_allclose(distances, inhouse.cooks_distance(x, y), rtol=1e-11)


def test_seven_percent_of_a_hundred_rows_is_seven():
    [(train, test)] = scikit_learn("holdout")(test_size=0.07).split(range(100))
    assert (len(train), len(test)) == (93, 7)


def test_mape_is_a_fraction_at_any_scale_and_huge_at_zero():
    mape = scikit_learn("mape")
    assert [mape([100], [110]), mape([1e-20], [1.1e-20])] == approx([0.1, 0.1])
    assert mape([0], [1]) == 2.0**52


def test_correlation_at_an_offset(bound):
    assert bound("correlation")(1e9 + np.array([0, 1, 2]), [0, 2, 1]) == approx(0.5, rel=1e-14)


@pytest.mark.parametrize("library", LIBRARIES)
def test_neither_library_is_given_a_role_that_it_lacks(library):
    assert not {"smape", "mase", "purged_kfold"} & set(library_roles(library))
