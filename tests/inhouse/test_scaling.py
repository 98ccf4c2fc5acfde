import numpy as np
import pytest

from harness.inhouse import Scaler

from .rational import KINDS, assert_close, exact, regression


@pytest.mark.parametrize("kind", KINDS)
def test_against_exact_arithmetic(kind):
    X, _ = regression(kind, np.random.default_rng(0))
    deviations = exact(X) - exact(X).sum(axis=0) / len(X)
    spread = np.sqrt(((deviations**2).sum(axis=0) / len(X)).astype(float))
    scaler = Scaler().fit(X)
    scores = scaler.transform(X)
    assert_close(scores, deviations.astype(float) / spread, atol=1e-15)
    assert_close(scaler.inverse_transform(scores) / spread, X / spread, atol=1e-15)


def test_known_values():
    assert_close(Scaler().fit([1, 2, 4]).transform([1, 2, 4]), np.c_[[-4, -1, 5]] / 14**0.5)
    assert_close(Scaler().fit([[0], [2]]).transform([[0], [2], [10]]), [[-1], [1], [9]])


@pytest.mark.parametrize("rows", [1, 3, 1000])
def test_a_constant_column_gives_zero(rows):
    X = np.full((rows, 1), 0.1)
    scaler = Scaler().fit(X)
    assert not scaler.transform(X).any()
    assert scaler.inverse_transform([[0]]) == 0.1
