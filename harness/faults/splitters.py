"""Faults in splitters."""

import math
from collections.abc import Sized
from itertools import islice

import numpy as np

from harness import inhouse
from harness.inhouse.splitters import Rows, Splits

from .common import SMALL_BATCH, AnySplitter
from .registry import carried, fault


def _against_the_rest(X: Sized, test: Rows) -> tuple[Rows, Rows]:
    return np.delete(np.arange(len(X)), test), test


@carried("state", "holdout", "kfold")
class SeedZeroIsNoSeed(AnySplitter):
    """takes a `random_state` of 0 for no seed"""

    def split(self, X: Sized) -> Splits:
        self.random_state = self.random_state or None
        return super().split(X)


@carried("state", "kfold", "roll_forward", "leave_one_out", "purged_kfold")
class RemembersLength(AnySplitter):
    """keeps splitting the number of rows that it saw first"""

    rows = 0

    def split(self, X: Sized) -> Splits:
        self.rows = self.rows or len(X)
        return super().split(range(self.rows))


@carried("look-ahead", "holdout", "leave_one_out", "roll_forward")
class TrainsOnFirstTestRow(AnySplitter):
    """also trains on the first of each split's test rows"""

    def split(self, X: Sized) -> Splits:
        return ((np.append(train, test[0]), test) for train, test in super().split(X))


@fault("holdout", "boundary")
class HoldoutCutsARowLate(inhouse.Holdout):
    """tests one row fewer than its share, rounded down"""

    def split(self, X: Sized) -> Splits:
        cut = len(X) - math.floor(round(self.test_size * len(X), 9)) + 1
        for train, test in super().split(X):
            order = np.append(train, test)
            yield order[:cut], order[cut:]


@fault("holdout", "option")
class HoldoutTestsFirstRows(inhouse.Holdout):
    """tests the first rows instead of the last when it does not shuffle"""

    def split(self, X: Sized) -> Splits:
        for train, test in super().split(X):
            yield (train, test) if self.shuffle else _against_the_rest(X, np.arange(len(test)))


@carried("option", "holdout", "kfold")
class OneSeedForAll(AnySplitter):
    """shuffles the same way whatever the seed"""

    def split(self, X: Sized) -> Splits:
        self.random_state = None if self.random_state is None else 0
        return super().split(X)


@fault("kfold", "boundary")
class KfoldDropsRemainder(inhouse.KFold):
    """never tests the rows left over when the folds do not divide evenly"""

    def split(self, X: Sized) -> Splits:
        for _, test in super().split(range(len(X) - len(X) % self.n_splits)):
            yield _against_the_rest(X, test)


@fault("kfold", "boundary")
class KfoldRemainderInLastFold(inhouse.KFold):
    """puts all the left-over rows in the last fold"""

    def split(self, X: Sized) -> Splits:
        order = np.concatenate([test for _, test in super().split(X)])
        for test in np.split(order, len(X) // self.n_splits * np.arange(1, self.n_splits)):
            yield _against_the_rest(X, test)


@fault("kfold", "option")
class KfoldReshufflesEachFold(inhouse.KFold):
    """shuffles afresh for each fold, so that some rows are tested twice and others never"""

    def split(self, X: Sized) -> Splits:
        generator = np.random.default_rng(self.random_state)
        for split in super().split(X):
            test = generator.permutation(len(X))[: len(split[1])]
            yield _against_the_rest(X, test) if self.shuffle else split


@fault("leave_one_out", "boundary")
class LeaveOneOutSkipsLastRow(inhouse.LeaveOneOut):
    """never tests the last row"""

    def split(self, X: Sized) -> Splits:
        return islice(super().split(X), len(X) - 1)


@fault("leave_one_out", "aggregation")
class LeaveOneOutCapsFolds(inhouse.LeaveOneOut):
    """makes at most 256 folds, and so tests several rows at once on larger data"""

    def split(self, X: Sized) -> Splits:
        return inhouse.KFold(min(len(X), SMALL_BATCH)).split(X)


@fault("roll_forward", "look-ahead")
class RollForwardTrainsOnFuture(inhouse.RollForward):
    """also trains on the rows after each test block"""

    def split(self, X: Sized) -> Splits:
        for train, test in super().split(X):
            yield np.append(train, np.arange(test[-1] + 1, len(X))), test


@fault("roll_forward", "option")
class RollForwardIgnoresGap(inhouse.RollForward):
    """leaves no gap before the test rows, whatever `gap` is"""

    def split(self, X: Sized) -> Splits:
        return inhouse.RollForward(self.n_splits, self.test_size, 0, self.max_train_size).split(X)


@fault("roll_forward", "option")
class RollForwardGapShortensWindow(inhouse.RollForward):
    """counts the gap as part of `max_train_size`"""

    def split(self, X: Sized) -> Splits:
        for train, test in super().split(X):
            yield train[train >= test[0] - (self.max_train_size or len(X))], test


@fault("roll_forward", "boundary")
class RollForwardLeavesLastRows(inhouse.RollForward):
    """leaves the remainder untested at the end, instead of adding it to the first training set"""

    def split(self, X: Sized) -> Splits:
        remainder = 0 if self.test_size else len(X) % (self.n_splits + 1)
        return super().split(range(len(X) - remainder))


class _Purging(inhouse.PurgedKFold):
    def margins(self, rows_after: int) -> tuple[int, int]:
        """How many rows to drop before and after the test rows."""
        raise NotImplementedError

    def split(self, X: Sized) -> Splits:
        for train, test in inhouse.KFold(self.n_splits).split(X):
            before, after = self.margins(len(X) - 1 - test[-1])
            yield train[(train < test[0] - before) | (train > test[-1] + after)], test


@fault("purged_kfold", "boundary")
class PurgedKfoldSkipsPurgeAtEnd(_Purging):
    """purges nothing after the test rows when the purge would reach the last row"""

    def margins(self, rows_after: int) -> tuple[int, int]:
        after = self.label_span + self.embargo
        return self.label_span, after if after < rows_after else 0


@fault("purged_kfold", "boundary")
class PurgedKfoldStartsAtLabelEnd(_Purging):
    """keeps the earlier rows whose labels reach into the test rows"""

    def margins(self, rows_after: int) -> tuple[int, int]:
        return 0, self.label_span + self.embargo


@fault("purged_kfold", "boundary")
class PurgedKfoldPurgesARowTooMany(_Purging):
    """purges one row too many after the test rows"""

    def margins(self, rows_after: int) -> tuple[int, int]:
        return self.label_span, self.label_span + self.embargo + 1


@fault("purged_kfold", "option")
class PurgedKfoldEmbargoOnBothSides(_Purging):
    """applies the embargo before the test rows as well as after them"""

    def margins(self, rows_after: int) -> tuple[int, int]:
        return self.label_span + self.embargo, self.label_span + self.embargo


@fault("purged_kfold", "option")
class PurgedKfoldEmbargoOverlapsPurge(_Purging):
    """counts the embargo from the last test row instead of from the end of its label"""

    def margins(self, rows_after: int) -> tuple[int, int]:
        return self.label_span, max(self.label_span, self.embargo)
