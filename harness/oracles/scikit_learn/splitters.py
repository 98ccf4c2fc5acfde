"""Splitters, from sklearn.model_selection. Each uses only the length of X."""

import math
from collections.abc import Callable, Iterator, Sized
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn import model_selection

from harness.oracles.remedies import integer
from harness.oracles.scikit_learn.settings import unchecked

Splits = Iterator[tuple[NDArray[np.intp], NDArray[np.intp]]]


class Holdout:
    def __init__(
        self, test_size: float = 0.3, shuffle: bool = True, random_state: int | None = None
    ) -> None:
        if not 0 < test_size < 1:
            raise ValueError(f"test_size must be a fraction between 0 and 1, but is {test_size!r}")
        self._share = test_size
        self._options = {"shuffle": shuffle, "random_state": random_state}

    def split(self, X: Sized) -> Splits:
        # The library rounds up even the rounding error in 0.07 · 100, and may leave no training.
        count = min(math.ceil(round(self._share * len(X), 9)), len(X) - 1)
        with unchecked():
            train, test = model_selection.train_test_split(
                np.arange(len(X)), test_size=max(count, 1), **self._options
            )
        yield train, test


class _Splitter:
    _splitter: Any

    def split(self, X: Sized) -> Splits:
        yield from self._splitter.split(np.arange(len(X)))


class KFold(_Splitter):
    def __init__(
        self, n_splits: int = 5, shuffle: bool = False, random_state: int | None = None
    ) -> None:
        self._splitter = model_selection.KFold(
            n_splits, shuffle=bool(shuffle), random_state=random_state if shuffle else None
        )


class LeaveOneOut(_Splitter):
    def __init__(self) -> None:
        self._splitter = model_selection.LeaveOneOut()


class RollForward(_Splitter):
    def __init__(
        self,
        n_splits: int = 5,
        test_size: int | None = None,
        gap: int = 0,
        max_train_size: int | None = None,
    ) -> None:
        # The library takes a negative gap, and then trains on the test rows.
        self._splitter = model_selection.TimeSeriesSplit(
            n_splits, test_size=test_size, gap=integer("gap", gap, 0), max_train_size=max_train_size
        )


ROLES: dict[str, Callable[..., Any]] = {
    "holdout": Holdout,
    "kfold": KFold,
    "leave_one_out": LeaveOneOut,
    "roll_forward": RollForward,
}
