"""Splitters. Each `split(X)` uses only the length of X, and yields (train, test) row numbers."""

from collections.abc import Iterator, Sized
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from .validation import flag, integer, non_negative, require_rows

Rows = NDArray[np.intp]
Splits = Iterator[tuple[Rows, Rows]]


class Holdout:
    """One split, with `test_size` of the rows in the test set: the last ones, unless shuffled."""

    def __init__(
        self, test_size: float = 0.3, shuffle: bool = True, random_state: int | None = None
    ) -> None:
        self.test_size = non_negative("test_size", test_size)
        if not 0 < self.test_size < 1:
            raise ValueError(f"test_size must be a fraction between 0 and 1, but is {test_size!r}")
        self.shuffle = flag("shuffle", shuffle)
        self.random_state = _optional_integer("random_state", random_state, 0)

    def split(self, X: Sized) -> Splits:
        require_rows("X", X, 2, "to hold some out")
        rows = len(X)
        order = _order(rows, self.shuffle, self.random_state)
        cut = rows - min(max(round(self.test_size * rows), 1), rows - 1)
        yield order[:cut], order[cut:]


class KFold:
    """Tests each row once. Unless shuffled, the folds are contiguous, the larger ones first."""

    def __init__(
        self, n_splits: int = 5, shuffle: bool = False, random_state: int | None = None
    ) -> None:
        self.n_splits = integer("n_splits", n_splits, 2)
        self.shuffle = flag("shuffle", shuffle)
        self.random_state = _optional_integer("random_state", random_state, 0)

    def split(self, X: Sized) -> Splits:
        order = _order(len(X), self.shuffle, self.random_state)
        for start, stop in _fold_bounds(X, self.n_splits):
            tested = np.zeros(len(order), dtype=bool)
            tested[order[start:stop]] = True
            yield (~tested).nonzero()[0], tested.nonzero()[0]


class LeaveOneOut:
    """Tests each row alone."""

    def split(self, X: Sized) -> Splits:
        require_rows("X", X, 2, "to leave one out")
        yield from KFold(len(X)).split(X)


class RollForward:
    """Tests consecutive blocks at the end, each after training on the rows before it.

    The `gap` rows just before a block are left out. The index sets are those of scikit-learn's
    TimeSeriesSplit, for which a `max_train_size` of 0 also means no limit.
    """

    def __init__(
        self,
        n_splits: int = 5,
        test_size: int | None = None,
        gap: int = 0,
        max_train_size: int | None = None,
    ) -> None:
        self.n_splits = integer("n_splits", n_splits, 2)
        self.test_size = _optional_integer("test_size", test_size, 1)
        self.gap = integer("gap", gap, 0)
        self.max_train_size = _optional_integer("max_train_size", max_train_size, 0)

    def split(self, X: Sized) -> Splits:
        rows = len(X)
        test_size = self.test_size or max(rows // (self.n_splits + 1), 1)
        tested = self.n_splits * test_size
        purpose = f"for n_splits={self.n_splits}, test_size={test_size} and gap={self.gap}"
        require_rows("X", X, tested + self.gap + 1, purpose)
        for start in range(rows - tested, rows, test_size):
            known = start - self.gap
            oldest = max(known - (self.max_train_size or known), 0)
            yield np.arange(oldest, known), np.arange(start, start + test_size)


class PurgedKFold:
    """Unshuffled k-fold for labels that look `label_span` rows ahead.

    Training leaves out `label_span` rows on each side of the test rows, and `embargo` more after
    them. That may leave it no rows.
    """

    def __init__(self, n_splits: int = 5, label_span: int = 0, embargo: int = 0) -> None:
        self.n_splits = integer("n_splits", n_splits, 2)
        self.label_span = integer("label_span", label_span, 0)
        self.embargo = integer("embargo", embargo, 0)

    def split(self, X: Sized) -> Splits:
        for start, stop in _fold_bounds(X, self.n_splits):
            before = np.arange(start - self.label_span)
            after = np.arange(stop + self.label_span + self.embargo, len(X))
            yield np.concatenate([before, after]), np.arange(start, stop)


def _fold_bounds(X: Sized, n_splits: int) -> Iterator[tuple[int, int]]:
    require_rows("X", X, n_splits, f"for n_splits={n_splits}")
    size, larger_folds = divmod(len(X), n_splits)
    return pairwise(fold * size + min(fold, larger_folds) for fold in range(n_splits + 1))


def _order(rows: int, shuffle: bool, seed: int | None) -> Rows:
    return np.random.default_rng(seed).permutation(rows) if shuffle else np.arange(rows)


def _optional_integer(name: str, value: int | None, at_least: int) -> int | None:
    return None if value is None else integer(name, value, at_least)
