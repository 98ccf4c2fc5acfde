import math
import random

from .lists import at_least


def _order(rows, shuffle, seed):
    order = list(range(rows))
    if shuffle:
        random.Random(None if seed is None else int(seed)).shuffle(order)
    return order


def _blocks(rows, count):
    """Return each block's start and stop, with the larger blocks last."""
    at_least(2, n_splits=count)
    at_least(count, rows=rows)
    blocks, start = [], 0
    for remaining in range(count, 0, -1):
        stop = start + (rows - start) // remaining
        blocks.append((start, stop))
        start = stop
    return blocks


class Holdout:
    def __init__(self, test_size=0.3, shuffle=True, random_state=None):
        if not 0 < test_size < 1:
            raise ValueError("test_size must lie between 0 and 1")
        self.test_size, self.shuffle, self.random_state = test_size, shuffle, random_state

    def split(self, X):
        at_least(2, rows=len(X))
        # 0.29 * 100 is a hair under 29 in floating point.
        tested = max(1, math.floor(round(self.test_size * len(X), 9)))
        order = _order(len(X), self.shuffle, self.random_state)
        return [(order[:-tested], order[-tested:])]


class KFold:
    def __init__(self, n_splits=5, shuffle=False, random_state=None):
        self.n_splits, self.shuffle, self.random_state = n_splits, shuffle, random_state

    def split(self, X):
        order = _order(len(X), self.shuffle, self.random_state)
        return [
            (order[:start] + order[stop:], order[start:stop])
            for start, stop in _blocks(len(X), self.n_splits)
        ]


class LeaveOneOut:
    def split(self, X):
        return KFold(n_splits=len(X)).split(X)


class RollForward:
    def __init__(self, n_splits=5, test_size=None, gap=0):
        at_least(2, n_splits=n_splits)
        at_least(0, gap=gap)
        self.n_splits, self.test_size, self.gap = n_splits, test_size, gap

    def split(self, X):
        size = len(X) // (self.n_splits + 1) if self.test_size is None else self.test_size
        first = len(X) - self.n_splits * size
        at_least(1, test_size=size, training_rows=first - self.gap)
        return [
            (list(range(start - self.gap)), list(range(start, start + size)))
            for start in range(first, len(X), size)
        ]


class PurgedKFold:
    def __init__(self, n_splits=5, label_span=0):
        at_least(0, label_span=label_span)
        self.n_splits, self.label_span = n_splits, label_span

    def split(self, X):
        span = self.label_span
        return [
            ([*range(start - span), *range(stop + span, len(X))], list(range(start, stop)))
            for start, stop in _blocks(len(X), self.n_splits)
        ]
