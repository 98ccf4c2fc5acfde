import numpy as np
import pytest

from harness.inhouse import cooks_distance, leverage, standard_errors, studentized_residuals

from .rational import KINDS, assert_close, exact, regression, solve, with_ones


@pytest.mark.parametrize("kind", KINDS)
def test_against_exact_arithmetic(kind):
    rng = np.random.default_rng(0)
    # Variances come from the float64 factorisation, so they lose the condition number's digits.
    rtol = {"collinear": 1e-6, "years": 1e-11}.get(kind, 1e-13)
    for _ in range(5):
        X, y = regression(kind, rng)
        A = with_ones(X)
        rows, terms = A.shape
        inverse = solve(A.T @ A, exact(np.eye(terms)))
        hat = (A @ inverse * A).sum(axis=1)
        residuals = exact(y) - A @ (inverse @ (A.T @ exact(y)))
        variance = residuals @ residuals / (rows - terms)
        without = (residuals @ residuals - residuals**2 / (1 - hat)) / (rows - terms - 1)
        studentized = residuals.astype(float) / np.sqrt((without * (1 - hat)).astype(float))
        cooks = residuals**2 * hat / (terms * variance * (1 - hat) ** 2)
        assert_close(leverage(X), hat, rtol)
        assert_close(standard_errors(X, y) ** 2, variance * np.diag(inverse), rtol)
        assert_close(studentized_residuals(X, y), studentized, rtol)
        assert_close(cooks_distance(X, y), cooks, rtol)


@pytest.mark.parametrize("diagnostic", [studentized_residuals, cooks_distance])
def test_only_the_row_of_leverage_one_is_undefined(diagnostic):
    X = np.column_stack([[3, 1, 4, 1, 5, 9], [0.1, 0.1, 0.7, 0.1, 0.1, 0.1]])
    assert_close(leverage(X)[2], 1)
    assert np.flatnonzero(~np.isfinite(diagnostic(X, [2, 7, 1, 8, 2, 8]))).tolist() == [2]


def test_a_perfect_fit():
    x = np.array([3, 6, 12, 21, 33, 39])
    y = x // 3 + 1
    assert not standard_errors(x, y).any()
    assert np.isnan(studentized_residuals(x, y)).all()
    assert np.isnan(cooks_distance(x, y)).all()


def test_the_only_row_off_the_line_is_infinitely_far_out():
    assert studentized_residuals([1, 2, 3, 4, 5], [1, 2, 9, 4, 5])[2] == np.inf
