"""What every role promises about its input: any form, never changed or kept, or refused."""

import ast
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from harness import inhouse
from harness.inhouse import KNN, OLS, ROLES, Holdout, KFold, Polynomial, Ridge, Scaler

pytestmark = pytest.mark.filterwarnings("error")

METRICS = ["sse", "mse", "rmse", "mae", "r2", "correlation", "mape", "smape"]
SPLITTERS = ["holdout", "kfold", "leave_one_out", "roll_forward", "purged_kfold"]
CALLS = {
    **dict.fromkeys([*METRICS, "line"], lambda f, X, x, y: f(x, y)),
    **dict.fromkeys(["ols", "ridge", "knn"], lambda f, X, x, y: f().fit(X, y).predict(X)),
    **dict.fromkeys(
        ["studentized_residuals", "cooks_distance", "standard_errors"], lambda f, X, x, y: f(X, y)
    ),
    **dict.fromkeys(
        ["naive", "mean_forecast", "drift", "lags", "rolling_mean", "rolling_std"],
        lambda f, X, x, y: f(y, 3),
    ),
    **dict.fromkeys(SPLITTERS, lambda f, X, x, y: np.sort(np.concatenate(next(f().split(X))))),
    "mase": lambda f, X, x, y: f(x, y, y, period=2),
    "polynomial": lambda f, X, x, y: f(degree=3).fit(x, y).predict(x),
    "scaler": lambda f, X, x, y: f().fit(X).transform(X),
    "leverage": lambda f, X, x, y: f(X),
    "seasonal_naive": lambda f, X, x, y: f(y, 3, 4),
    "cross_validate": lambda f, X, x, y: f(OLS, X, y, KFold().split(X)),
    "backtest": lambda f, X, x, y: f(inhouse.drift, y, 5, 2),
    "forecast_frame": lambda f, X, x, y: f(X, y, 2),
}


def read_only(array):
    array.flags.writeable = False
    return array


def odd_index(array):
    index = np.random.default_rng(int(array.sum())).permutation(len(array)) + 5
    return (pd.Series if array.ndim == 1 else pd.DataFrame)(array, index=index)


FORMS = [
    np.ndarray.tolist,
    *(np.int8, np.int16, np.int32, np.int64, np.uint8, np.uint64, np.float32),
    np.asfortranarray,
    lambda array: array.reshape(len(array), -1),
    lambda array: np.repeat(array[::-1], 2, axis=0)[::-2],
    lambda array: odd_index(array).convert_dtypes(),
    odd_index,
    read_only,
]


def data():
    rng = np.random.default_rng(0)
    return [rng.integers(1, 128, shape).astype(float) for shape in [(20, 3), 20, 20]]


def outputs(role, *inputs):
    result = CALLS[role](ROLES[role], *inputs)
    return result if isinstance(result, tuple) else (result,)


def test_every_role_is_covered():
    assert set(CALLS) == set(ROLES)
    assert {player.__name__ for player in ROLES.values()} == set(inhouse.__all__) - {"ROLES"}


@pytest.mark.parametrize("role", ROLES)
def test_every_form_gives_the_same_answer(role):
    expected = outputs(role, *data())
    for form in FORMS:
        for part, expected_part in zip(outputs(role, *map(form, data())), expected, strict=True):
            np.testing.assert_allclose(part, expected_part, rtol=1e-13, strict=True)


@pytest.mark.parametrize("role", ROLES)
def test_inputs_are_neither_changed_nor_returned(role):
    inputs = data()
    results = outputs(role, *inputs)
    np.testing.assert_equal(inputs, data())
    assert not any(np.shares_memory(result, given) for result in results for given in inputs)


@pytest.mark.parametrize("role", sorted(set(ROLES) - set(SPLITTERS)))
def test_infinity_is_refused(role):
    inputs = data()
    for array in inputs:
        array[2] = np.inf
    with pytest.raises(ValueError, match=r"must be finite, but holds inf at \[2"):
        outputs(role, *inputs)


@pytest.mark.parametrize("make_model", [OLS, Ridge, Polynomial, KNN])
def test_a_model_remembers_only_its_last_fit_and_owns_its_data(make_model):
    _, x, y = data()
    queries = x + 0.25
    expected = make_model().fit(x, y).predict(queries)
    model = make_model()
    model.fit(y[:9], x[:9]).predict(queries)
    model.fit(x, y)
    x[:], y[:] = 0, 0
    assert model.predict(queries).tolist() == expected.tolist()


def validate(splits):
    return inhouse.cross_validate(OLS, [[1], [2], [3]], [1, 2, 3], splits)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: inhouse.mae([100, 200], [np.nan, 200]), "y_pred must be finite"),
        (lambda: inhouse.mae(np.ma.array([1, 2], mask=[0, 1]), [1, 2]), "y_true must be finite"),
        (lambda: inhouse.mae([1, 2], [1]), "same length, but have 2 and 1"),
        (lambda: inhouse.mae([], []), "y_true is empty"),
        (lambda: inhouse.mae(1, 2), "y_true must be flat"),
        (lambda: inhouse.mae([[1, 2]], [[1, 2]]), "y_true must be flat"),
        (lambda: inhouse.mae(["1"], [1]), "y_true must be an array of real numbers"),
        (lambda: inhouse.mae([1], [1j]), "y_pred must be an array of real numbers"),
        (lambda: inhouse.mae([2**62 + 1], [2**62]), "float64 would round"),
        (lambda: inhouse.mase([1], [2], [1, 2], period=2), "y_train needs at least 3 rows"),
        (lambda: inhouse.line([1, 2], [1]), "x and y must have the same length"),
        (lambda: inhouse.line([-1e308, 1e308], [1, 2]), "overflows"),
        (lambda: OLS(fit_intercept="no"), "fit_intercept must be True or False"),
        (lambda: OLS().predict([[1]]), "not fitted"),
        (lambda: OLS().fit([[1, 2]], [1]).predict([[1]]), "X must have 2 column"),
        (lambda: OLS().fit(np.ones((2, 2, 2)), [1, 2]), "X must have rows and columns"),
        (lambda: Ridge(-1), "alpha must be"),
        (lambda: Polynomial(1.5), "degree must be an integer"),
        (lambda: Polynomial().fit([[1, 2]], [1]), "X must have 1 column"),
        (lambda: KNN(3).fit([[1], [2]], [1, 2]), "for n_neighbors=3"),
        (lambda: KNN(weights="gauss"), "weights must be"),
        (lambda: KNN(1).fit([[1]], [1]).predict([[1e200]]), "too far"),
        (lambda: Scaler().transform([[1]]), "not fitted"),
        (lambda: inhouse.leverage([[0.1]] * 3), "full rank"),
        (lambda: inhouse.standard_errors([[1], [2]], [1, 2]), "at least 3 rows"),
        (lambda: inhouse.studentized_residuals([1, 2, 3], [1, 2, 4]), "at least 4 rows"),
        (lambda: inhouse.naive([1], 0), "horizon must be"),
        (lambda: inhouse.drift([1], 1), "y needs at least 2 rows"),
        (lambda: inhouse.seasonal_naive([1, 2, 3], 4, 4), "for period=4"),
        (lambda: inhouse.forecast_frame([[1]], [1], 1), "for horizon=1"),
        (lambda: inhouse.backtest(inhouse.naive, [1, 2], 2, 1), "y needs at least 3 rows"),
        (lambda: inhouse.backtest(lambda y, h: [0], [1, 2, 3], 1, 2), "must return 2 values"),
        (lambda: Holdout(1), "test_size must be a fraction"),
        (lambda: next(Holdout().split([1])), "at least 2 rows"),
        (lambda: next(KFold(3).split([1, 2])), "for n_splits=3"),
        (lambda: validate([]), "splits is empty"),
        (lambda: validate([([], [0])]), "training rows are empty"),
        (lambda: validate([([0, 1], [2.0])]), "test rows must be flat integers"),
        (lambda: validate([([0, 1], [3])]), "test rows must lie from 0 to 2"),
    ],
)
def test_refusals_name_the_argument_and_the_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_imports_neither_an_oracle_nor_the_rest_of_the_harness():
    imported = set()
    for path in Path(inhouse.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.level != 1:
                imported.add("." * node.level + (node.module or ""))
    assert {name.split(".")[0] for name in imported} - sys.stdlib_module_names == {"numpy", "scipy"}
