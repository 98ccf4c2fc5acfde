"""Makes a failing input small and round enough to check by hand."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from harness.checks.show import rows_of
from harness.roles import Inputs

# An attempt costs more on more rows, so the budget is in attempts and in rows.
ATTEMPTS = 700
ROWS = 60_000

Move = Callable[[Inputs], Inputs | None]


def shrink(inputs: Inputs, still_fails: Callable[[Inputs], bool]) -> Inputs:
    attempts = rows = 0
    improved = True
    while improved:
        improved = False
        for moves in (_fewer_rows, _fewer_columns, _smaller_counts, _rounder, _plainer_items):
            if improved and moves is _plainer_items:
                continue
            for move in moves(inputs):
                if attempts > ATTEMPTS or (rows > ROWS and moves is not _rounder):
                    break
                candidate = move(inputs)
                if candidate is None or _is_same(candidate, inputs):
                    continue
                attempts, rows = attempts + 1, rows + rows_of(candidate)
                if still_fails(candidate):
                    inputs, improved = candidate, True
    return inputs


def _arrays(inputs: Inputs, ndim: int = 0) -> list[str]:
    return [
        name
        for name, value in inputs.items()
        if isinstance(value, np.ndarray) and value.ndim >= max(ndim, 1)
    ]


def _groups(inputs: Inputs, axis: int) -> list[list[str]]:
    """Arrays of one length go together first, and then each alone."""
    by_length: dict[int, list[str]] = {}
    for name in _arrays(inputs, axis + 1):
        by_length.setdefault(inputs[name].shape[axis], []).append(name)
    groups = list(by_length.values())
    paired = [[n for n in group if "_new" not in n and "_train" not in n] for group in groups]
    everything = [[name for group in groups for name in group]]
    alone = [[name] for group in groups for name in group]
    unique = dict.fromkeys(map(tuple, [*groups, *paired, *everything, *alone]))
    return [list(group) for group in unique if group]


def _dropping(names: list[str], axis: int, start: int, count: int) -> Move:
    def move(inputs: Inputs) -> Inputs | None:
        lengths = [inputs[name].shape[axis] for name in names]
        if start + count > min(lengths) or count >= min(lengths):
            return None
        return inputs | {n: np.delete(inputs[n], slice(start, start + count), axis) for n in names}

    return move


def _drops(inputs: Inputs, axis: int) -> Iterator[Move]:
    for names in _groups(inputs, axis):
        length = min(inputs[name].shape[axis] for name in names)
        count = 1 << max(length - 1, 1).bit_length() - 1
        while count:
            starts = range((length - 1) // count * count, -1, -count)
            # On long arrays, only the first few places are worth an attempt.
            for start in starts if length <= 16 else (0, 0, *starts[:2]):
                yield _dropping(names, axis, start, count)
            count //= 2


def _fewer_rows(inputs: Inputs) -> Iterator[Move]:
    return _drops(inputs, 0)


def _fewer_columns(inputs: Inputs) -> Iterator[Move]:
    return _drops(inputs, 1)


def _changing(names: list[str], change: Callable[[Any], Any]) -> Move:
    return lambda inputs: inputs | {name: change(inputs[name]) for name in names}


def _smaller_counts(inputs: Inputs) -> Iterator[Move]:
    for name, value in inputs.items():
        if type(value) is int:
            for smaller in dict.fromkeys([0, 1, 2, 3, value // 2, value - 1]):
                if 0 <= smaller < value:
                    yield _changing([name], lambda now, to=smaller: min(now, to))  # type: ignore[misc]


def _floats(inputs: Inputs) -> list[str]:
    return [
        name
        for name, value in inputs.items()
        if isinstance(value, float) or (isinstance(value, np.ndarray) and value.dtype.kind == "f")
    ]


def _to_digits(digits: int) -> Callable[[Any], Any]:
    def change(values: Any) -> Any:
        rounded = [float(f"{value:.{digits}g}") + 0.0 for value in np.ravel(values)]
        return np.reshape(rounded, values.shape) if isinstance(values, np.ndarray) else rounded[0]

    return change


def _rounder(inputs: Inputs) -> Iterator[Move]:
    for name in _floats(inputs):
        yield _changing([name], lambda values: np.round(values) + 0.0)
        for digits in (1, 2, 3, 5, 8, 11):
            yield _changing([name], _to_digits(digits))


def _plainer_items(inputs: Inputs) -> Iterator[Move]:
    def setting(name: str, place: int, value: float) -> Move:
        def move(now: Inputs) -> Inputs | None:
            old = now[name].flat[place]
            if not np.isfinite(old) or (old >= 0 and old <= value and old.is_integer()):
                return None
            values = now[name].copy()
            values.flat[place] = value
            return now | {name: values}

        return move

    for name in _arrays(inputs):
        if inputs[name].dtype.kind == "f" and inputs[name].size <= 12:
            for place in range(inputs[name].size):
                yield from (setting(name, place, value) for value in (0.0, 1.0, 2.0, 3.0))


def _is_same(first: Inputs, second: Inputs) -> bool:
    def same(a: Any, b: Any) -> bool:
        if isinstance(a, np.ndarray):
            return bool(a.shape == b.shape and a.tobytes() == b.tobytes())
        return bool(a == b)

    return all(first[name] is second[name] or same(first[name], second[name]) for name in first)
