import numpy as np
import pytest

from harness.inhouse import OLS, Polynomial, Ridge, line
from harness.inhouse.least_squares import BLOCK_ROWS, MANY_ROWS

from .rational import KINDS, assert_close, exact, least_squares, regression, with_ones


def coefficients(model):
    return np.r_[model.intercept_, model.coef_]


@pytest.mark.parametrize("kind", KINDS)
def test_every_coefficient_has_13_digits(kind):
    rng = np.random.default_rng(0)
    for _ in range(20):
        X, y = regression(kind, rng)
        A, alpha = with_ones(X), 10 ** rng.uniform(-8, 12)
        penalties = np.r_[0, [alpha] * X.shape[1]]
        expected = least_squares(A, y).astype(float)
        # The normal equations hold 30 digits, which limits a tiny coefficient beside huge ones.
        floor = 1e-30 * np.linalg.cond(X) * abs(expected).max() if kind == "collinear" else 0
        assert_close(coefficients(OLS().fit(X, y)), expected, atol=floor)
        assert_close(coefficients(Ridge(alpha).fit(X, y)), least_squares(A, y, penalties))
        assert_close(line(X[:, 0], y)[::-1], least_squares(A[:, :2], y))


@pytest.mark.parametrize("kind", ["ordinary", "scaled", "collinear", "years", "timestamps"])
def test_without_an_intercept(kind):
    X, y = regression(kind, np.random.default_rng(0))
    model = OLS(fit_intercept=False).fit(X, y)
    assert_close(coefficients(model), np.r_[0, least_squares(exact(X), y)])
    assert model.predict(0 * X[:1]) == 0


@pytest.mark.parametrize("kind", ["ordinary", "offset", "collinear"])
def test_several_blocks_of_rows(kind):
    X, y = regression(kind, np.random.default_rng(0), rows=2 * BLOCK_ROWS + 1)
    assert_close(coefficients(OLS().fit(X, y)), least_squares(with_ones(X), y))


@pytest.mark.parametrize("gap", [1, 1e-6])
def test_many_rows(gap):
    a, b, y = np.random.default_rng(0).normal(size=(3, 101))
    X, y = np.column_stack([a, a + gap * b]), y + 3 * a + 2 * b + 5
    copies = MANY_ROWS // len(y) + 1
    model = OLS().fit(np.tile(X, (copies, 1)), np.tile(y, copies))
    assert_close(coefficients(model), least_squares(with_ones(X), y))


def test_an_offset_costs_predictions_nothing():
    rng = np.random.default_rng(0)
    X, y = 1e9 + rng.normal(size=(30, 3)), rng.normal(size=30)
    A = with_ones(X)
    assert_close(OLS().fit(X, y).predict(X), A @ least_squares(A, y), atol=1e-15)


@pytest.mark.parametrize("gap", [1e-10, 1e-12])
def test_a_nearly_collinear_column_is_kept(gap):
    a, b, y = np.random.default_rng(0).normal(size=(3, 30))
    X = np.column_stack([a, a + gap * b])
    # The normal equations hold 30 digits, of which the condition number takes twice its own.
    assert_close(coefficients(OLS().fit(X, y)), least_squares(with_ones(X), y), 1e-30 / gap**2)


@pytest.mark.parametrize("scale", [1e-200, 1e200])
def test_extreme_units(scale):
    X, y = regression("collinear", np.random.default_rng(0))
    X, y = X * scale, y * scale
    assert_close(coefficients(OLS().fit(X, y)), least_squares(with_ones(X), y))


@pytest.mark.parametrize("rows", [12, 60, 3000, 20000])
@pytest.mark.parametrize("extra", ["constant", "zero", "copy", "sum", "one-hot", "kelvin"])
def test_a_redundant_column_changes_no_fitted_value(extra, rows):
    rng = np.random.default_rng(0)
    group = np.arange(rows) % 3
    X = np.column_stack([rng.normal(size=(rows, 2)), group == 0, group == 1])
    y = rng.normal(size=rows)
    column = {
        "constant": np.full(rows, 0.1),
        "zero": np.zeros(rows),
        "copy": X[:, 0],
        "sum": X[:, 0] + X[:, 1],
        "one-hot": group == 2,
        "kelvin": X[:, 0] + 273.15,
    }[extra]
    wider = np.column_stack([X, column])
    assert_close(OLS().fit(wider, y).predict(wider), OLS().fit(X, y).predict(X), atol=1e-13)


@pytest.mark.parametrize("rows", [1, 2, 5])
@pytest.mark.parametrize("model", [OLS(), OLS(fit_intercept=False), Ridge(0)])
def test_more_columns_than_rows_interpolate(model, rows):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(rows, 8)), rng.normal(size=rows)
    assert_close(model.fit(X, y).predict(X), y, atol=1e-14)


def test_constants():
    assert line([0.1] * 3, [1, 2, 6]) == (0, pytest.approx(3))
    assert line([1, 2, 6], [0.1] * 3) == (0, 0.1)
    assert OLS(fit_intercept=False).fit([[0], [0]], [1, 2]).coef_ == 0


@pytest.mark.parametrize("offset", [0, 2000, 1.7e9])
@pytest.mark.parametrize("degree", [0, 1, 2, 5, 12])
def test_polynomial_coefficients_and_predictions(degree, offset):
    rng = np.random.default_rng(0)
    x, y = offset + rng.uniform(-10, 10, 40), rng.normal(size=40)
    powers = exact(x)[:, None] ** np.arange(degree + 1, dtype=object)
    expected = least_squares(powers[:30], y[:30])
    model = Polynomial(degree).fit(x[:30, None], y[:30])
    assert_close(model.coef_, expected)
    assert_close(model.predict(x[:, None]), powers @ expected, atol=1e-13)


@pytest.mark.parametrize("rows", [1, 2, 10, 60])
def test_polynomial_interpolates_at_degree_one_below_the_rows(rows):
    rng = np.random.default_rng(0)
    y = rng.normal(size=rows)
    for x in 1960 + np.arange(rows), rng.lognormal(size=rows):
        assert_close(Polynomial(rows - 1).fit(x, y).predict(x), y, atol=1e-13)


def test_polynomial_with_too_few_distinct_x_takes_the_lowest_degree():
    assert_close(Polynomial(3).fit([1, 1, 2, 2], [2, 4, 4, 6]).coef_, [1, 2, 0, 0])


def test_known_values():
    assert_close(Ridge(1).fit([[-1], [1]], [9, 11]).intercept_, 10)
    assert_close(coefficients(OLS().fit([[0, 0], [1, 0], [0, 2]], [1, 3, 7])), [1, 2, 3])
    assert_close(line([1, 2, 3, 4], [1, 3, 2, 5])[0], 1.1)
    assert_close(line(1e8 + np.arange(3), [1, 3, 5])[0], 2)
    X = 1e4 + np.arange(3)[:, None]
    assert_close(OLS().fit(X, [1, 3, 5]).predict(X), [1, 3, 5])
    X = [[0, 0], [1e7, 0], [0, 1], [1e7, 1]]
    assert_close(OLS().fit(X, [0, 0, 1, 1]).predict(X), [0, 0, 1, 1], atol=1e-15)
