from itertools import product

import numpy as np
import pytest
from sklearn import model_selection

from harness.inhouse import (
    OLS,
    Holdout,
    KFold,
    LeaveOneOut,
    PurgedKFold,
    RollForward,
    cross_validate,
    leverage,
)

from .rational import assert_close, regression


def splits(splitter, rows):
    return [(train.tolist(), test.tolist()) for train, test in splitter.split(np.zeros((rows, 1)))]


def test_roll_forward_splits_and_refuses_as_scikit_learn_does():
    names = "n_splits", "test_size", "gap", "max_train_size"
    for rows, *values in product(range(1, 15), [2, 3], [None, 1, 3], [0, 2], [None, 0, 3]):
        options = dict(zip(names, values, strict=True))
        try:
            expected = splits(model_selection.TimeSeriesSplit(**options), rows)
        except ValueError:
            with pytest.raises(ValueError, match="X needs at least"):
                splits(RollForward(**options), rows)
        else:
            assert splits(RollForward(**options), rows) == expected


def test_unshuffled_folds_are_those_of_scikit_learn():
    for rows, n_splits in product(range(5, 12), range(2, 6)):
        assert splits(KFold(n_splits), rows) == splits(model_selection.KFold(n_splits), rows)
    assert splits(LeaveOneOut(), 4) == splits(model_selection.LeaveOneOut(), 4)


def test_shuffled_folds_test_each_row_once():
    folds = splits(KFold(3, shuffle=True, random_state=0), 11)
    assert sorted(row for _, test in folds for row in test) == list(range(11))
    assert all(sorted(train + test) == list(range(11)) for train, test in folds)


def test_holdout():
    assert splits(Holdout(0.5, shuffle=False), 4) == [([0, 1], [2, 3])]
    for size, tested in (0.07, 7), (0.001, 1), (0.999, 99):
        [(train, test)] = splits(Holdout(size, random_state=0), 100)
        assert len(test) == tested
        assert sorted(train + test) == list(range(100))


@pytest.mark.parametrize("splitter", [Holdout, KFold])
def test_only_a_seed_repeats_a_shuffle(splitter):
    seeded, other, unseeded = (splitter(shuffle=True, random_state=seed) for seed in (0, 1, None))
    first = splits(seeded, 100)
    assert splits(seeded, 50) != first == splits(seeded, 100) != splits(other, 100)
    assert splits(unseeded, 100) != splits(unseeded, 100)


def test_purging():
    assert splits(PurgedKFold(2, label_span=2), 4)[0] == ([], [0, 1])
    assert splits(PurgedKFold(2, label_span=2), 6)[1] == ([0], [3, 4, 5])
    assert splits(PurgedKFold(5, label_span=1, embargo=2), 10)[1] == ([0, 7, 8, 9], [2, 3])


def test_leave_one_out_errors_match_their_closed_form():
    X, y = regression("ordinary", np.random.default_rng(0))
    models = []

    def make_model():
        models.append(OLS())
        return models[-1]

    errors = cross_validate(make_model, X, y, LeaveOneOut().split(X))
    misses = (y - OLS().fit(X, y).predict(X)) / (1 - leverage(X))
    assert_close(np.sqrt(errors), abs(misses), atol=1e-14)
    assert len(models) == len(y)
