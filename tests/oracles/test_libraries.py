"""The library bindings against the in-house code, on benign, hard and degenerate data."""

import inspect
import subprocess
import sys
from importlib import import_module

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from harness import inhouse
from harness.oracles import LIBRARIES, library_call, library_roles
from tests.inhouse.rational import KINDS, regression

pytestmark = pytest.mark.filterwarnings("error")


def effects(model, X):
    """Each coefficient weighed by its column, and the fitted values."""
    return np.r_[model.coef_ * np.ptp(X, axis=0).astype(float), model.predict(X)]


def scaled_and_back(scaler, X):
    scores = scaler.transform(X)
    return np.r_[scores, scaler.inverse_transform(scores) / np.asarray(X).max(axis=0)]


def first(X):
    return np.asarray(X)[:, :1]


# How to get numbers from a role, given X and y.
USES = {
    **dict.fromkeys(
        ["sse", "mse", "rmse", "mae", "r2", "correlation", "mape", "line"],
        lambda f, X, y: f(first(X), y),
    ),
    "ols": lambda C, X, y: np.r_[effects(C().fit(X, y), X), C(False).fit(X, y).predict(X)],
    "ridge": lambda C, X, y: [effects(C(a).fit(X, y), X) for a in (0, 1e-6, 1, 1e6)],
    "polynomial": lambda C, X, y: C(2).fit(first(X), y).predict(first(X)),
    "knn": lambda C, X, y: C(len(X), "distance").fit(X, y).predict(np.asarray(X) / np.float64(2)),
    "scaler": lambda C, X, y: scaled_and_back(C().fit(X), X),
    "leverage": lambda f, X, y: f(X),
    **dict.fromkeys(
        ["studentized_residuals", "cooks_distance", "standard_errors"], lambda f, X, y: f(X, y)
    ),
    **dict.fromkeys(["naive", "mean_forecast", "drift"], lambda f, X, y: f(y, 3)),
    "seasonal_naive": lambda f, X, y: f(y, 9, 4),
    "lags": lambda f, X, y: np.nan_to_num(f(y, 3), nan=-1),
    "cross_validate": lambda f, X, y: f(inhouse.OLS, X, y, inhouse.KFold(3).split(X)),
}
BOUND = [(library, role) for library in LIBRARIES for role in library_roles(library)]
NUMERIC = [(library, role) for library, role in BOUND if role in USES]


def answer(library, role, X, y):
    call = inhouse.ROLES[role] if library == "inhouse" else library_call(library, role)
    return np.asarray(USES[role](call, X, y))


def shaken(values, rng):
    return values + np.spacing(values) * rng.integers(-4, 5, values.shape)


@pytest.mark.parametrize(("library", "role"), BOUND)
def test_the_call_is_the_roles(library, role):
    def parameters(call):
        return [(p.name, p.default) for p in inspect.signature(call).parameters.values()]

    assert parameters(library_call(library, role)) == parameters(inhouse.ROLES[role])


@pytest.mark.parametrize("package", LIBRARIES.values())
def test_a_package_lists_its_roles_and_imports_no_library(package):
    name = f"harness.oracles.{package}"
    modules = import_module(name).MODULES
    held = {role: m for m in modules.values() for role in import_module(f"{name}.{m}").ROLES}
    assert held == modules
    code = f"import sys, {name}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"sklearn", "statsmodels", "harness.inhouse"} & set(loaded)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("library", "role"), NUMERIC)
def test_the_error_is_what_rounding_the_input_would_cause(library, role, kind):
    rng = np.random.default_rng(0)
    for _ in range(2):
        X, y = regression(kind, rng)
        expected = answer("inhouse", role, X, y)
        reruns = [answer("inhouse", role, shaken(X, rng), shaken(y, rng)) for _ in range(4)]
        spread = np.abs(reruns - expected).max()
        assert_allclose(answer(library, role, X, y), expected, 1e-14, 100 * spread, strict=True)


@pytest.mark.parametrize(
    "form",
    [
        lambda a: a.tolist(),
        np.int8,
        np.uint8,
        np.float32,
        lambda a: pd.DataFrame(a, index=np.arange(len(a))[::-1]),
        lambda a: np.repeat(a, 2, axis=0)[::2],
    ],
    ids=["list", "int8", "uint8", "float32", "pandas", "strided"],
)
@pytest.mark.parametrize(("library", "role"), NUMERIC)
def test_the_form_of_the_input_changes_nothing(library, role, form):
    table = np.random.default_rng(0).integers(1, 127, (20, 3)).astype(float)
    table.flags.writeable = False
    X, y = table[:, :2], table[:, 2]
    assert_array_equal(answer(library, role, form(X), form(y)), answer(library, role, X, y))


@pytest.mark.parametrize(("library", "role"), [pair for pair in NUMERIC if pair[1] != "lags"])
def test_nan_is_refused(library, role):
    X, y = regression("ordinary", np.random.default_rng(0))
    X[3], y[3] = np.nan, np.nan
    with pytest.raises(ValueError, match="NaN"):
        answer(library, role, X, y)


@pytest.mark.parametrize("library", LIBRARIES)
@pytest.mark.parametrize("role", ["mse", "correlation", "line", "ols", "ridge", "polynomial"])
def test_unequal_lengths_are_refused(library, role):
    with pytest.raises(ValueError, match="unequal lengths"):
        answer(library, role, np.eye(3), [1.0])


@pytest.mark.parametrize("library", LIBRARIES)
@pytest.mark.parametrize("role", ["ols", "ridge", "polynomial"])
@pytest.mark.parametrize(
    ("X", "y"),
    [([[3.0]], [0.1]), ([[0.1]] * 3, [1, 2, 6]), ([[0.0]] * 2, [1, 2]), ([[1], [2]], [0.1] * 2)],
    ids=["one row", "constant x", "zeros", "constant y"],
)
def test_with_nothing_to_explain_a_model_fits_the_mean(library, role, X, y):
    assert_allclose(library_call(library, role)().fit(X, y).predict(X), np.mean(y), rtol=1e-15)


@pytest.mark.parametrize("library", LIBRARIES)
def test_deficient_rank_at_any_offset_and_scale(library):
    rng = np.random.default_rng(0)
    for _ in range(100):
        rows = rng.integers(2, 40)
        basis, y = rng.integers(-9, 10, (rows, 3)), rng.normal(size=rows)
        X = np.c_[basis, basis @ rng.integers(-3, 4, (3, 2))] + rng.integers(0, 10**9, 5)
        X = X * 2.0 ** rng.integers(-26, 27, 5)
        fitted = library_call(library, "ols")().fit(X, y).predict(X)
        assert_allclose(fitted, inhouse.OLS().fit(basis, y).predict(basis), atol=1e-11)


@pytest.mark.parametrize("library", LIBRARIES)
def test_ridge_shares_the_weight_of_identical_columns(library):
    x, y = np.random.default_rng(0).normal(size=(2, 20))
    X = np.c_[x, x, np.full(20, 0.1)]
    coef = library_call(library, "ridge")().fit(X, y).coef_
    assert_allclose(coef, inhouse.Ridge().fit(X, y).coef_, atol=1e-14)


@pytest.mark.parametrize("library", LIBRARIES)
@pytest.mark.parametrize("degree", [0, 1, 4])
def test_polynomial_coefficients_are_of_raw_ascending_powers(library, degree):
    x, coefficients = np.arange(1.0, 9), np.arange(2.0, degree + 3)
    model = library_call(library, "polynomial")(degree).fit(x, np.polyval(coefficients[::-1], x))
    assert_allclose(model.coef_, coefficients, rtol=1e-10)


@pytest.mark.parametrize("library", LIBRARIES)
@pytest.mark.parametrize("x", [np.arange(2000.0, 2030), np.array([1, 2, 3, 4, 5, 1e9])])
def test_the_highest_degree_passes_through_every_point(library, x):
    model = library_call(library, "polynomial")(len(x) - 1).fit(x, np.sin(x))
    assert_allclose(model.predict(x), np.sin(x), atol=1e-13)


@pytest.mark.parametrize("library", LIBRARIES)
def test_constants_have_no_z_score_and_no_correlation(library):
    X = np.full((3, 2), 0.1)
    assert not library_call(library, "scaler")().fit(X).transform(X).any()
    assert np.nan_to_num(library_call(library, "correlation")(X[:, 0], [1, 2, 4])) == 0


@pytest.mark.parametrize("role", ["studentized_residuals", "cooks_distance"])
def test_undefined_influence_is_nan(role):
    call, x = library_call("statsmodels", role), np.arange(8.0)
    assert np.isnan(call(x, 3 * x + 1)).all()
    assert_array_equal(np.isnan(call(np.c_[x, x == 2], np.sin(x))), x == 2)


@pytest.mark.parametrize(
    ("role", "options"),
    [
        ("kfold", {"n_splits": 4}),
        ("leave_one_out", {}),
        ("holdout", {"test_size": 0.25, "shuffle": False}),
        ("roll_forward", {"n_splits": 3, "test_size": 4, "gap": 2, "max_train_size": 7}),
    ],
)
def test_splits_are_the_inhouse_ones(role, options):
    def splits(C):
        return [(list(train), list(test)) for train, test in C(**options).split([[0]] * 23)]

    assert splits(library_call("scikit-learn", role)) == splits(inhouse.ROLES[role])


@pytest.mark.parametrize("role", ["holdout", "kfold"])
def test_seed_0_repeats_a_shuffle(role):
    splitter = library_call("scikit-learn", role)(shuffle=True, random_state=0)
    assert_array_equal(next(splitter.split(range(50)))[1], next(splitter.split(range(50)))[1])


def test_cross_validation_makes_one_model_for_each_split():
    made, y = [], np.arange(9.0)

    def make_model():
        made.append(inhouse.OLS())
        return made[-1]

    library_call("scikit-learn", "cross_validate")(make_model, y, y, inhouse.KFold(3).split(y))
    assert len(made) == 3
