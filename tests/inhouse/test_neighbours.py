import numpy as np
import pytest

from harness.inhouse import KNN

from .rational import KINDS, assert_close, regression


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "spike"])
@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("k", [1, 4, 50])
def test_against_a_full_search(kind, weights, k):
    X, y = regression(kind, np.random.default_rng(0), rows=60)
    distances = np.linalg.norm(X[50:, None] - X[:50], axis=2)
    nearest = distances <= np.sort(distances)[:, [k - 1]]
    shares = nearest / distances if weights == "distance" else nearest
    predictions = KNN(k, weights).fit(X[:50], y[:50]).predict(X[50:])
    assert_close(predictions, shares @ y[:50] / shares.sum(axis=1), atol=1e-15)


@pytest.mark.parametrize(("offset", "scale"), [(1.7e9, 1), (0, 1e-200), (0, 1e200)])
def test_offsets_and_units_change_no_neighbour(offset, scale):
    X = offset + scale * np.arange(10.0)[:, None]
    assert KNN().fit(X, range(10)).predict(X[-1:]) == 7


def test_coincident_neighbours_share_all_the_weight():
    assert KNN(3, "distance").fit([[1], [1], [2]], [2, 4, 100]).predict([[1]]) == 3


def test_ties_break_alike_for_a_row_and_a_batch():
    rng = np.random.default_rng(0)
    X = rng.integers(0, 3, (60, 2))
    model = KNN(4).fit(X, rng.normal(size=60))
    assert model.predict(X).tolist() == [model.predict([row])[0] for row in X]


def test_a_constant_target_is_predicted_exactly():
    assert KNN(3).fit([[1], [2], [3]], [0.1] * 3).predict([[0]]) == 0.1
