"""Splitters. Most have many right answers, so the referee states what is wrong with a given one."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from math import ceil, comb, floor, lgamma, log, sqrt
from typing import Any

import numpy as np

from harness.binding.guard import Rows, Splits
from harness.oracles.open_answer import Flaw, Open, Undefined

Flaws = Iterator[Flaw]

# An honest shuffle may leave the rows in order. It is blamed only when that is rarer than this.
_TOO_RARE = 1e12
_TOO_FEW = "there are too few rows for the folds"
_IN_BLOCKS = "all(max(test) - min(test) + 1 == len(test) for _, test in splits)"


def _judged(usual: Splits, rows: int, flaws: Callable[[Splits], Flaws], why: str = "") -> Open:
    def nearest(got: Splits) -> Any:
        return next(_malformed(got, rows, len(usual)), None) or next(flaws(got), got)

    return Open(usual, nearest, why)


def _malformed(splits: Splits, rows: int, count: int) -> Flaws:
    if len(splits) != count:
        yield Flaw(f"It makes {len(splits)} split(s), not {count}.", f"len(splits) == {count}")
    for number, (train, test) in enumerate(splits):
        used = np.concatenate([train, test])
        for row in used[(used < 0) | (used >= rows)]:
            yield Flaw(
                f"Split {number} names row {row}, but the rows are 0 to {rows - 1}.",
                f"all(0 <= row < {rows} for a, b in splits for row in [*a, *b])",
            )
        for row in np.flatnonzero(np.bincount(used) > 1):
            what = "both trains and tests on" if row in train and row in test else "repeats"
            yield Flaw(
                f"Split {number} {what} row {row}.",
                "all(len({*a, *b}) == len(a) + len(b) for a, b in splits)",
            )


def _differences(number: int, side: str, got: Rows, wanted: Rows, assertion: str) -> Flaws:
    if np.array_equal(np.sort(got), wanted):
        return
    for row in np.setdiff1d(got, wanted):
        yield Flaw(f"Split {number} has row {row} among its {side} rows, and must not.", assertion)
    for row in np.setdiff1d(wanted, got):
        yield Flaw(f"Split {number} lacks row {row} among its {side} rows.", assertion)


def _require_several(folds: int) -> None:
    if folds < 2:
        raise Undefined("there must be at least two folds")


def _others(rows: int, test: Rows) -> Rows:
    return np.flatnonzero(np.bincount(test, minlength=rows) == 0)


def _is_block(test: Rows) -> bool:
    return bool(test.max() - test.min() + 1 == len(test))


def _poor_mixing(tests: list[Rows], rows: int) -> Flaws:
    """A shuffle within stretches leaves test rows at one end. One of blocks leaves them in runs."""
    middle = (rows - 1) / 2
    for number, test in enumerate(tests):
        if not 0 < len(test) < rows:
            continue
        # By the bounds of Hoeffding and Azuma, a fair shuffle keeps a sum over its draws within
        # this many times the most that one draw can move it. For the runs, that is 2.
        reach = sqrt(len(test) * log(4 * len(tests) * _TOO_RARE) / 2)
        if abs(test.mean() - middle) > (farthest := ceil(reach * rows / len(test))):
            yield Flaw(
                f"It does not shuffle all rows together: the test rows of split {number} centre "
                f"on row {test.mean():.0f} of {rows}.",
                f"abs(np.mean(splits[{number}][1]) - {middle}) <= {farthest}",
            )
        fewest = floor(len(test) * (rows - len(test) + 1) / rows - 2 * reach)
        if fewest > 1 and (runs := 1 + (np.diff(np.sort(test)) > 1).sum()) < fewest:
            yield Flaw(
                f"It does not shuffle row by row: the {len(test)} test rows of split {number} "
                f"lie in only {runs} runs.",
                f"1 + (np.diff(np.sort(splits[{number}][1])) > 1).sum() >= {fewest}",
            )


def _uses_every_row(rows: int) -> str:
    return f"all(len(train) + len(test) == {rows} for train, test in splits)"


class Holdout:
    # With no `shuffle` given, the subject lacks the option, and may shuffle or not.
    def __init__(
        self, test_size: float = 0.3, shuffle: bool | None = None, random_state: Any = None
    ) -> None:
        self._share, self._shuffle = test_size, shuffle

    def split(self, X: Any) -> Open:
        rows, share = len(X), self._share
        amounts = (Fraction(str(share)) * rows, share * rows, rows - rows * (1 - share))
        counts = sorted({to_whole(amount) for amount in amounts for to_whole in (floor, ceil)})
        cut = rows - round(amounts[0])

        def flaws(splits: Splits) -> Flaws:
            train, test = splits[0]
            if len(test) not in counts:
                sentence = (
                    f"It tests {len(test)} of {rows} rows, but the share is {share * rows:g}."
                )
                yield Flaw(sentence, f"len(splits[0][1]) in {counts}")
            if self._shuffle is False and len(test) and test.min() < rows - len(test):
                yield Flaw(
                    f"Unshuffled, it must test the last rows, but it tests row {test.min()}.",
                    f"min(splits[0][1]) + len(splits[0][1]) == {rows}",
                )
            is_in_order = comb(rows, len(test)) > rows * _TOO_RARE and _is_block(test)
            if self._shuffle is None and is_in_order and test.max() < rows - 1:
                yield Flaw(
                    "It does not shuffle, and yet it trains on rows after those that it tests.",
                    f"max(splits[0][1]) == {rows - 1} or not {_IN_BLOCKS}",
                )
            if self._shuffle and is_in_order:
                yield Flaw("It does not shuffle: the test rows are one block.", f"not {_IN_BLOCKS}")
            if self._shuffle:
                yield from _poor_mixing([test], rows)
            yield from _differences(
                0, "training", train, _others(rows, test), _uses_every_row(rows)
            )

        usual = Splits([(np.arange(cut), np.arange(cut, rows))])
        has_empty_side = counts[0] == 0 or counts[-1] == rows
        return _judged(usual, rows, flaws, "one side may be empty" * has_empty_side)


class KFold:
    def __init__(self, n_splits: int = 5, shuffle: bool = False, random_state: Any = None) -> None:
        self._count, self._shuffle = n_splits, shuffle

    def split(self, X: Any) -> Open:
        rows, count = len(X), self._count
        _require_several(count)
        if count > rows:
            raise Undefined(_TOO_FEW)
        usual = Splits((self._training(rows, t), t) for t in np.array_split(np.arange(rows), count))
        sizes = sorted(len(test) for _, test in usual)
        # The log of how many partitions there are, for each one that is made of blocks.
        rarity = lgamma(rows + 1) - sum(lgamma(size + 1) for size in sizes) - lgamma(count + 1)

        def flaws(splits: Splits) -> Flaws:
            tests = [test for _, test in splits]
            times = np.bincount(np.concatenate(tests), minlength=rows)
            for row in np.flatnonzero(times != 1):
                yield Flaw(
                    f"Row {row} is tested {times[row]} times, not once.",
                    f"sorted(row for _, test in splits for row in test) == list(range({rows}))",
                )
            if sorted(map(len, tests)) != sizes:
                yield Flaw(
                    f"The folds' sizes, {[len(test) for test in tests]}, differ by more than 1.",
                    "np.ptp([len(test) for _, test in splits]) <= 1",
                )
            in_blocks = all(map(_is_block, tests))
            if not self._shuffle and not in_blocks:
                yield Flaw("Unshuffled, each fold must be one block of rows.", _IN_BLOCKS)
            if self._shuffle and in_blocks and rarity > log(_TOO_RARE):
                yield Flaw("It does not shuffle: each fold is one block.", f"not {_IN_BLOCKS}")
            if self._shuffle:
                yield from _poor_mixing(tests, rows)
            for number, (train, test) in enumerate(splits):
                wanted = self._training(rows, test)
                yield from _differences(number, "training", train, wanted, self._assertion(rows))

        return _judged(usual, rows, flaws, self._why_refuse(usual))

    def _training(self, rows: int, test: Rows) -> Rows:
        return _others(rows, test)

    def _assertion(self, rows: int) -> str:
        return _uses_every_row(rows)

    def _why_refuse(self, usual: Splits) -> str:
        return ""


class LeaveOneOut:
    def split(self, X: Any) -> Open:
        return KFold(len(X)).split(X)


class PurgedKFold(KFold):
    def __init__(self, n_splits: int = 5, label_span: int = 0, embargo: int = 0) -> None:
        super().__init__(n_splits)
        self._before, self._after = label_span, label_span + embargo

    def _training(self, rows: int, test: Rows) -> Rows:
        row = np.arange(rows)
        return np.flatnonzero((row < test.min() - self._before) | (row > test.max() + self._after))

    def _assertion(self, rows: int) -> str:
        kept = f"not min(test) - {self._before} <= row <= max(test) + {self._after}"
        wanted = f"{{row for row in range({rows}) if {kept}}}"
        return f"all(set(train) == {wanted} for train, test in splits)"

    def _why_refuse(self, usual: Splits) -> str:
        # Another order of the folds' sizes moves a block by up to a row for each fold.
        is_tight = any(len(train) <= min(self._count, self._after) for train, _ in usual)
        return "purging may leave no training rows" * is_tight


class RollForward:
    def __init__(
        self, n_splits: int = 5, test_size: Any = None, gap: int = 0, max_train_size: Any = None
    ) -> None:
        self._count, self._size, self._gap, self._most = n_splits, test_size, gap, max_train_size

    def split(self, X: Any) -> Open:
        _require_several(self._count)
        row = np.arange(len(X))
        size = self._size or len(row) // (self._count + 1)
        starts = [len(row) - size * later for later in range(self._count, 0, -1)]
        if size == 0 or starts[0] - self._gap < 1:
            raise Undefined(_TOO_FEW)
        usual = Splits(
            (row[: start - self._gap][-(self._most or len(row)) :], row[start : start + size])
            for start in starts
        )

        def flaws(splits: Splits) -> Flaws:
            for number, (got, wanted) in enumerate(zip(splits, usual, strict=True)):
                for side, name in ((1, "test"), (0, "training")):
                    span = f"range({wanted[side][0]}, {wanted[side][-1] + 1})"
                    assertion = f"sorted(splits[{number}][{side}]) == list({span})"
                    yield from _differences(number, name, got[side], wanted[side], assertion)

        return _judged(usual, len(row), flaws)


ROLES: dict[str, Any] = {
    "holdout": Holdout,
    "kfold": KFold,
    "kfold/shuffled": partial(KFold, shuffle=True),
    "leave_one_out": LeaveOneOut,
    "purged_kfold": PurgedKFold,
    "roll_forward": RollForward,
}
