import math

import numpy as np
import pytest

from harness.inhouse import correlation, mae, mape, mase, mse, r2, rmse, smape, sse
from harness.inhouse.metrics import BLOCK_ROWS

from .rational import assert_close, exact


@pytest.mark.parametrize(
    ("metric", "arguments", "expected"),
    [
        (sse, ([1, 2], [0, 0]), 5),
        (rmse, ([0], [3]), 3),
        (rmse, ([0, 0], [0, 4]), 8**0.5),
        (mape, ([4], [5]), 0.25),
        (smape, ([1], [3]), 1),
        (smape, ([0, 1], [0, 3]), 0.5),
        (r2, ([1, 2, 3], [3, 2, 1]), -3),
        (mase, ([4, 8], [6, 6], [1, 2, 3]), 2),
        (mse, ([[1], [2], [3]], [1, 2, 3]), 0),
        (mse, (np.uint8([0]), np.uint8([20])), 400),
        (r2, ([0.1] * 3, [0.11] * 3), np.nan),
        (correlation, ([0.1] * 3, [0.1] * 3), np.nan),
        (correlation, ([1, 2, 3], [0.1] * 3), np.nan),
        (mape, ([0, 1], [1, 1]), np.inf),
        (mase, ([1], [2], [0.1] * 3), np.nan),
    ],
)
def test_known_values(metric, arguments, expected):
    assert_close(metric(*arguments), expected)


@pytest.mark.parametrize("offset", [0, 1e9])
def test_against_exact_arithmetic(offset):
    rng = np.random.default_rng(0)
    for rows in 4, 17, BLOCK_ROWS + 1:
        y, predicted, history = offset + rng.normal(size=(3, rows))
        a, b, h = exact(y), exact(predicted), exact(history)
        errors, da, db = abs(a - b), a - a.sum() / rows, b - b.sum() / rows
        assert_close(sse(y, predicted), errors @ errors)
        assert_close(mse(y, predicted), errors @ errors / rows)
        assert_close(rmse(y, predicted) ** 2, errors @ errors / rows)
        assert_close(mae(y, predicted), errors.sum() / rows)
        assert_close(r2(y, predicted), 1 - errors @ errors / (da @ da))
        assert_close(correlation(y, predicted), float(da @ db) / float(da @ da * (db @ db)) ** 0.5)
        assert_close(mape(y, predicted), math.fsum(errors / abs(a)) / rows)
        assert_close(smape(y, predicted), math.fsum(2 * errors / (abs(a) + abs(b))) / rows)
        naive_error = abs(h[3:] - h[:-3]).sum() / (rows - 3)
        assert_close(mase(y, predicted, history, period=3), errors.sum() / rows / naive_error)


@pytest.mark.parametrize("scale", [1e-200, 1e200])
def test_squares_neither_overflow_nor_underflow(scale):
    y, predicted = np.random.default_rng(0).normal(size=(2, 20))
    assert_close(rmse(y * scale, predicted * scale), rmse(y, predicted) * scale)
    assert_close(r2(y * scale, predicted * scale), r2(y, predicted))
    assert_close(correlation(y * scale, predicted), correlation(y, predicted))


def test_correlation_stays_within_one():
    for y in np.random.default_rng(0).normal(size=(100, 10)):
        assert -1 <= correlation(y, -3 * y) < correlation(y, 3 * y + 1) <= 1
