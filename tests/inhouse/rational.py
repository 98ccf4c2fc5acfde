"""Least squares in exact arithmetic, and the kinds of data on which float64 struggles."""

import numpy as np
from gmpy2 import mpq

exact = np.frompyfunc(mpq, 1, 1)


def with_ones(X):
    return exact(np.column_stack([np.ones(len(X)), X]))


def solve(matrix, right):
    """Gauss-Jordan elimination of a positive definite system."""
    table = np.column_stack([matrix, right])
    for k in range(len(table)):
        pivot_row = table[k] / table[k, k]
        table -= np.outer(table[:, k], pivot_row)
        table[k] = pivot_row
    return table[:, len(table) :].reshape(np.shape(right))


def least_squares(A, y, penalties=0):
    return solve(A.T @ A + exact(np.eye(A.shape[1]) * penalties), A.T @ exact(y))


def assert_close(actual, expected, rtol=1e-13, atol=0.0):
    expected = np.asarray(expected, dtype=float)
    np.testing.assert_allclose(np.asarray(actual), expected, rtol=rtol, atol=atol, strict=True)


KINDS = ["ordinary", "offset", "scaled", "collinear", "years", "timestamps", "spike"]


def regression(kind, rng, rows=None):
    rows, columns = rows or rng.integers(10, 40), rng.integers(2, 5)
    X = rng.normal(size=(rows, columns))
    y = X @ rng.normal(size=columns) + rng.normal(size=rows) * 10 ** rng.uniform(-6, 1)
    if kind == "offset":
        X += 10 ** rng.uniform(3, 9, columns)
        y += 10 ** rng.uniform(3, 9)
    elif kind == "scaled":
        X *= 10 ** rng.uniform(-8, 8, columns)
    elif kind == "collinear":
        X[:, 1] = X[:, 0] + X[:, 1] * 10 ** rng.uniform(-8, -2)
    elif kind == "years":
        X[:, 0] = 1990 + np.arange(rows)
        X[:, 1] = X[:, 0] ** 2
    elif kind == "timestamps":
        X[:, 0] = 1.7e9 + 60 * np.arange(rows)
    elif kind == "spike":
        X[0, 0], y[1] = 1e9, 1e9
    return X, y
