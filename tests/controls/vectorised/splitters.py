import numpy as np

from .arrays import require


def _order(rows, shuffle, seed):
    return np.random.default_rng(seed).random(rows).argsort() if shuffle else np.arange(rows)


def _divide(rows, test):
    tested = np.zeros(rows, dtype=bool)
    tested[test] = True
    return np.flatnonzero(~tested), np.flatnonzero(tested)


class Holdout:
    def __init__(self, test_size=0.3, shuffle=True, random_state=None):
        self.test_size, self.shuffle, self.random_state = test_size, shuffle, random_state

    def split(self, X):
        rows = len(X)
        require(rows >= 2 and 0 < self.test_size < 1, "two rows and a share between 0 and 1")
        # 0.07 * 100 is a hair over 7 in floating point.
        tested = int(np.clip(np.ceil(np.round(self.test_size * rows, 9)), 1, rows - 1))
        yield _divide(rows, _order(rows, self.shuffle, self.random_state)[-tested:])


class KFold:
    def __init__(self, n_splits=5, shuffle=False, random_state=None):
        self.n_splits, self.shuffle, self.random_state = n_splits, shuffle, random_state

    def split(self, X):
        require(2 <= self.n_splits <= len(X), "from 2 to n folds")
        for test in np.array_split(_order(len(X), self.shuffle, self.random_state), self.n_splits):
            yield _divide(len(X), test)


class LeaveOneOut:
    def split(self, X):
        require(len(X) >= 2, "two rows")
        return (_divide(len(X), row) for row in range(len(X)))


class RollForward:
    def __init__(self, n_splits=5, test_size=None, gap=0, max_train_size=None):
        self.n_splits, self.test_size = n_splits, test_size
        self.gap, self.max_train_size = gap, max_train_size

    def split(self, X):
        rows = np.arange(len(X))
        size = rows.size // (self.n_splits + 1) if self.test_size is None else self.test_size
        require(self.n_splits >= 2 and size >= 1 and self.gap >= 0, "valid options")
        require(self.n_splits * size + self.gap < rows.size, "a row to train on")
        for test in rows[-self.n_splits * size :].reshape(self.n_splits, size):
            train = rows[rows < test[0] - self.gap]
            yield train[-(self.max_train_size or train.size) :], test


class PurgedKFold:
    def __init__(self, n_splits=5, label_span=0, embargo=0):
        require(label_span >= 0 and embargo >= 0, "no negative span or embargo")
        self.n_splits, self.label_span, self.embargo = n_splits, label_span, embargo

    def split(self, X):
        for train, test in KFold(self.n_splits).split(X):
            before = test[0] - train > self.label_span
            after = train - test[-1] > self.label_span + self.embargo
            yield train[before | after], test
