"""The controls are right by evidence that owes nothing to the harness they are used to judge."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import linear_model, metrics, model_selection, neighbors, preprocessing

from . import plain, vectorised

NAN = np.nan


@pytest.fixture(params=[plain, vectorised], ids=["plain", "vectorised"])
def roles(request):
    return request.param.ROLES


@pytest.fixture(params=range(5))
def data(request):
    rng = np.random.default_rng(request.param)
    X = rng.normal(size=(23, 3))
    return X, X @ [1, -2, 3] + 4 + rng.normal(size=23)


def fitted(model, *data):
    model.fit(*data)
    return model


def index_sets(splitter, rows):
    return [(sorted(train), sorted(test)) for train, test in splitter.split(np.zeros((rows, 1)))]


def exact_inverse_gram(design):
    size = design.shape[1]
    work = np.hstack([design.T @ design, np.eye(size, dtype=int).astype(object)])
    for k in range(size):
        work[k] /= work[k, k]
        for other in set(range(size)) - {k}:
            work[other] -= work[other, k] * work[k]
    return work[:, size:]


def test_both_play_every_role():
    assert plain.ROLES.keys() == vectorised.ROLES.keys()
    assert len(plain.ROLES) == 34


def test_metrics(roles, data):
    X, y = data
    pred = y + X[:, 0] + 1
    expected = {
        "sse": 23 * metrics.mean_squared_error(y, pred),
        "mse": metrics.mean_squared_error(y, pred),
        "rmse": metrics.root_mean_squared_error(y, pred),
        "mae": metrics.mean_absolute_error(y, pred),
        "r2": metrics.r2_score(y, pred),
        "mape": metrics.mean_absolute_percentage_error(y, pred),
        "correlation": np.corrcoef(y, pred)[0, 1],
    }
    assert {role: roles[role](y, pred) for role in expected} == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize(
    ("role", "arguments", "expected"),
    [
        ("mse", (np.uint8([0]), np.uint8([20])), 400),
        ("mae", (pd.Series([1, 2], index=[1, 0]), pd.Series([1, 2])), 0),
        ("mae", ([100, 200], [NAN, 200]), NAN),
        ("smape", ([1], [3]), 1),
        ("mase", ([4, 8], [6, 6], [1, 2, 3]), 2),
        ("line", (1e8 + np.arange(3), [1, 3, 5]), [2, 1 - 2e8]),
        ("naive", ([1, 2, 6], 2), [6, 6]),
        ("mean_forecast", ([1, 2, 6], 2), [3, 3]),
        ("drift", ([1, 2, 6], 2), [8.5, 11]),
        ("seasonal_naive", ([1, 2, 6], 3, 2), [2, 6, 2]),
        ("lags", ([1, 2, 6], 2), [[NAN, NAN], [1, NAN], [2, 1]]),
        ("rolling_mean", ([1e17, 1, 2, NAN, 3, 4], 2), [NAN, 5e16, 1.5, NAN, NAN, 3.5]),
        ("rolling_std", ([0.1, 0.1, 0.1, 3.1], 3), [NAN, NAN, 0, 3**0.5]),
    ],
)
def test_worked_examples(roles, role, arguments, expected):
    assert_allclose(roles[role](*arguments), expected, rtol=1e-13)


@pytest.mark.parametrize(
    ("role", "options", "oracle"),
    [
        ("ols", {}, linear_model.LinearRegression),
        ("ols", {"fit_intercept": False}, linear_model.LinearRegression),
        ("ridge", {"alpha": 3.0}, linear_model.Ridge),
        ("knn", {"n_neighbors": 4}, neighbors.KNeighborsRegressor),
        ("knn", {"weights": "distance"}, neighbors.KNeighborsRegressor),
    ],
)
def test_models(roles, data, role, options, oracle):
    queries = np.vstack([data[0][:3], 2 * data[0]])
    expected = oracle(**options).fit(*data).predict(queries)
    assert_allclose(fitted(roles[role](**options), *data).predict(queries), expected, atol=1e-12)


@pytest.mark.parametrize("degree", range(5))
def test_polynomial(roles, data, degree):
    x, y = data[0][:, 0], data[1]
    model = fitted(roles["polynomial"](degree=degree), x[:, None], y)
    expected = np.polyfit(x, y, degree)
    assert_allclose(model.coef_, expected[::-1], atol=1e-11)
    assert_allclose(model.predict(x[:, None]), np.polyval(expected, x), atol=1e-11)


def test_dependent_columns_change_no_fitted_value(roles, data):
    X, y = data
    padded = np.column_stack([X, X[:, 0], np.full(23, 0.1), 4 * X[:, 1]])
    expected = linear_model.LinearRegression().fit(X, y).predict(X)
    assert_allclose(fitted(roles["ols"](), padded, y).predict(padded), expected, atol=1e-12)


def test_diagnostics(roles, data):
    X, y = data
    fit = sm.OLS(y, sm.add_constant(X)).fit()
    influence = fit.get_influence()
    assert_allclose(roles["leverage"](X), influence.hat_matrix_diag)
    assert_allclose(roles["studentized_residuals"](X, y), influence.resid_studentized_external)
    assert_allclose(roles["cooks_distance"](X, y), influence.cooks_distance[0])
    assert_allclose(roles["standard_errors"](X, y), fit.bse)


def test_offsets_scales_and_outliers_against_exact_arithmetic(roles, data):
    X, y = data
    X[0, 1], y[1] = 1e4, 1e9
    X = X * [1, 1e-8, 1e8] + [1e9, 0, 0]
    rational = np.frompyfunc(Fraction, 1, 1)
    design, targets = rational(np.column_stack([np.ones(23), X])), rational(y)
    inverse = exact_inverse_gram(design)
    coefficients = inverse @ design.T @ targets
    residuals = targets - design @ coefficients
    slack, sse = 1 - (design @ inverse * design).sum(axis=1), residuals @ residuals
    studentized_squares = 18 * residuals**2 / (slack * sse - residuals**2)
    for result, exact in [
        (fitted(roles["ols"](), X, y).coef_, coefficients[1:]),
        (np.square(roles["standard_errors"](X, y)), inverse.diagonal() * sse / 19),
        (np.square(roles["studentized_residuals"](X, y)), studentized_squares),
    ]:
        assert_allclose(result, exact.astype(float), rtol=1e-8)


def test_scaler(roles, data):
    X = np.column_stack([data[0], np.full(23, 0.1)])
    scores = np.array(fitted(roles["scaler"](), X).transform(X))
    assert_allclose(scores[:, :3], preprocessing.scale(data[0]), atol=1e-13)
    assert_array_equal(scores[:, 3], 0)


@pytest.mark.parametrize("options", [{}, {"n_splits": 3, "test_size": 4, "gap": 2}])
def test_roll_forward(roles, options):
    expected = index_sets(model_selection.TimeSeriesSplit(**options), 23)
    assert index_sets(roles["roll_forward"](**options), 23) == expected


def test_other_splitters(roles):
    assert index_sets(roles["leave_one_out"](), 2) == [([1], [0]), ([0], [1])]
    assert index_sets(roles["holdout"](test_size=0.5, shuffle=False), 4) == [([0, 1], [2, 3])]
    purged = index_sets(roles["purged_kfold"](n_splits=2, label_span=2), 6)
    assert purged == [([5], [0, 1, 2]), ([0], [3, 4, 5])]
    shuffled = roles["kfold"](shuffle=True, random_state=0)
    folds = index_sets(shuffled, 23)
    assert folds == index_sets(shuffled, 23)
    assert sorted(row for _, test in folds for row in test) == list(range(23))
    assert sorted(len(test) for _, test in folds) == [4, 4, 5, 5, 5]
    assert all(sorted(train + test) == list(range(23)) for train, test in folds)


def test_evaluation(roles, data):
    splits = list(model_selection.KFold(4).split(data[0]))
    expected = -model_selection.cross_val_score(
        linear_model.LinearRegression(), *data, cv=splits, scoring="neg_mean_squared_error"
    )
    assert_allclose(roles["cross_validate"](roles["ols"], *data, splits), expected)
    assert_array_equal(roles["backtest"](roles["naive"], range(6), 2, 2), [[1, 1], [2, 2], [3, 3]])
    frame = roles["forecast_frame"]([[1], [2], [3]], [4, 5, 6], 1)
    assert [np.asarray(part).tolist() for part in frame] == [[[1], [2]], [5, 6], [[3]]]


@pytest.mark.parametrize("role", ["sse", "mae", "r2", "correlation", "mape", "smape", "line"])
def test_unequal_lengths_are_refused(roles, role):
    with pytest.raises(ValueError):
        roles[role]([1, 2, 3], [1])
