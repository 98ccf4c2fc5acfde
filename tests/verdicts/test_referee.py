"""The referee against values worked out by hand, and what it accepts where answers are open."""

import numpy as np
import pytest

from harness import inhouse
from harness.data import published
from harness.oracles.exact import ROLES as EXACT
from harness.oracles.exact.rational import exact, inverse

from .stages import accepts, floats, result_of

NAN = np.nan


@pytest.mark.parametrize(
    ("role", "arguments", "right"),
    [
        ("sse", ([1, 2], [0, 0]), 5),
        ("rmse", ([0, 0], [0, 4]), 8**0.5),
        ("mape", ([4], [5]), 0.25),
        ("smape", ([1], [3]), 1),
        ("r2", ([1, 2, 3], [3, 2, 1]), -3),
        ("mase", ([4, 8], [6, 6], [1, 2, 3]), 2),
        ("line", ([1, 2, 3, 4], [1, 3, 2, 5]), [1.1, 0]),
        ("line", ([1e8, 1e8 + 1, 1e8 + 2], [1, 3, 5]), [2, 1 - 2e8]),
        ("leverage", ([[0], [1], [2]],), [5 / 6, 1 / 3, 5 / 6]),
        ("drift", ([1, 9, 5], 2), [7, 9]),
        ("rolling_std", ([1e9, 1e9 + 1, 1e9 + 2], 3), [NAN, NAN, 1]),
        ("lags", ([1, 2, 3], 2), [[NAN, NAN], [1, NAN], [2, 1]]),
    ],
)
def test_answers_are_correctly_rounded(role, arguments, right):
    np.testing.assert_array_equal(EXACT[role](*map(floats, arguments)), right)


def test_ridge_leaves_the_intercept_free():
    model = EXACT["ridge"](alpha=1)
    model.fit(floats([[-1], [1]]), floats([9, 11]))
    assert (model.intercept_, *model.coef_) == (10, 2 / 3)


def test_matches_nist_on_the_hardest_set(data_folder):
    data, model = published.nist(data_folder, "Filip"), EXACT["polynomial"](degree=10)
    model.fit(data.X, data.y)
    np.testing.assert_allclose(model.coef_, data.coefficients, rtol=1e-13)


@pytest.mark.parametrize(
    ("role", "y_true", "y_pred", "accepted", "refused"),
    [
        ("r2", [0.1] * 3, [0.1] * 3, [1, NAN], [0, 0.5]),
        ("r2", [0.1] * 3, [0.11] * 3, [0, -np.inf], [1, -5e29]),
        ("correlation", [0.1] * 3, [0.1] * 3, [0, NAN], [1]),
        ("mape", [0, 1], [1, 1], [2.0**51, np.inf], [0, 0.5]),
        ("smape", [0, 1], [0, 3], [0.5, NAN], [1]),
        ("mae", [100, 200], [NAN, 200], [NAN], [0]),
        ("mse", [1, 2], [1], [NAN], [0, 0.5]),
        ("mse", [1, 2], [1, 4], [2], [NAN, np.inf, [2], 2.0001]),
    ],
)
def test_undefined_metrics(role, y_true, y_pred, accepted, refused):
    for value in accepted + refused:
        is_accepted = accepts(role, lambda a, b, value=value: value, y_true=y_true, y_pred=y_pred)
        assert is_accepted == any(value is one for one in accepted), value


def predicting(values):
    class Model:
        def __init__(self, **options):
            pass

        def fit(self, X, y):
            self.X = X

        def predict(self, X):
            return values if np.array_equal(X, self.X) or len(X) == len(values) else X[:, 0]

    return Model


@pytest.mark.parametrize(("value", "is_valid"), [(1, True), (5, True), (3, False), (7, False)])
def test_a_tie_may_break_either_way(value, is_valid):
    tie = {"X": [[0], [2], [9]], "y": [1, 5, 7], "X_new": [[1]], "n_neighbors": 1}
    assert accepts("knn", predicting([value]), **tie) == is_valid


@pytest.mark.parametrize(("fitted", "is_valid"), [([1, 3, 5], True), ([3, 3, 3], False)])
def test_at_deficient_rank_only_fitted_values_count(fitted, is_valid):
    twins = {"X": [[0, 0], [1, 1], [2, 2]], "y": [1, 3, 5], "X_new": [[7, 0]]}
    assert accepts("ols", predicting(fitted), **twins) == is_valid


def test_the_subject_passes_when_an_oracle_errs(monkeypatch):
    monkeypatch.setattr("sklearn.metrics.r2_score", lambda *data, **options: 0.123)
    result = result_of("r2", inhouse.r2)
    assert result.verdict == "pass"
    assert "scikit-learn erred" in result.message


def test_code_that_refuses_everything_passes_no_family():
    def refuses(y_true, y_pred):
        raise ValueError("no")

    for family in ("ordinary", "sizes", "conditioning", "forms", "degenerate", "state"):
        assert result_of("mse", refuses, family, explains=False).verdict == "error"


@pytest.mark.parametrize("seed", range(20))
def test_the_inverse_is_exact_at_any_rank(seed):
    rng = np.random.default_rng(seed)
    rows, columns = rng.integers(1, 9, 2)
    X = rng.normal(size=(rows, columns)) * 10.0 ** rng.integers(-8, 9, columns)
    X = exact(X[:, rng.integers(0, columns, columns)])
    gram = X.T @ X
    numerators, denominator, kept = inverse(gram)
    assert (gram @ numerators @ gram / denominator == gram).all()
    assert len(kept) == min(rows, len(set(X[0])))
