"""Counts the work of one case, so that a spec that asks for too much is refused at once."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from harness.errors import UsageError
from harness.roles import Role
from harness.spec import limits
from harness.spec.role_calls import data_of
from harness.spec.values import Configured, Record, TooLarge


class OverLimit(UsageError):
    """Unlike FileMistakes, it is never the subject's doing, so the referee is not consulted."""


@dataclass(kw_only=True)
class Budget:
    steps: int = 0
    operations: int = 0
    size: float = 0
    role_calls: int = 0

    def take_step(self, count: int = 1) -> None:
        self.steps += count
        if self.steps > limits.STEPS:
            raise TooLarge(f"one case takes more than {limits.STEPS:,} rounds.")

    def operate(self, count: int = 1) -> None:
        self.operations += count
        if self.operations > limits.OPERATIONS:
            raise TooLarge(f"one case takes more than {limits.OPERATIONS:,} operations.")

    def handle(self, numbers: float) -> None:
        self.size += numbers
        if self.size > limits.CASE_SIZE:
            raise TooLarge(f"one case handles more than {limits.CASE_SIZE:,} numbers.")

    def handle_all(self, value: Any) -> None:
        """Counts the arrays within records and lists too."""
        if isinstance(value, np.ndarray):
            self.handle(value.size)
        elif isinstance(value, Record | tuple):
            items = value.fields.values() if isinstance(value, Record) else value
            self.operate(len(items))
            for item in items:
                self.handle_all(item)

    def count_role_call(self) -> None:
        self.role_calls += 1
        if self.role_calls > limits.ROLE_CALLS:
            raise TooLarge(f"one case calls roles more than {limits.ROLE_CALLS:,} times.")

    def foresee_callbacks(self, data: list[Any]) -> None:
        """A role passed as an argument is called once for each split, or else for each row."""
        if data and isinstance(data[0], Configured):
            splits = [len(value) for value in data if isinstance(value, tuple)]
            self.take_step(splits[0] if splits else _rows(data))


def require_modest(role: Role, data: list[Any], options: Mapping[str, Any]) -> None:
    """A short call can ask for much: `lags(y, n)` makes n numbers for each row."""
    is_splitter = role.shape == "splitter"
    rows = _rows(data) or (_size(data[0]) if is_splitter else 1)
    by_position = dict(zip([*data_of(role), *role.counts, *role.options], data, strict=False))
    sizes = [
        _size(value)
        for name, value in {**by_position, **options}.items()
        if name in role.counts[-1:] or type(role.options.get(name)) is int
    ]
    if is_splitter and not role.options:  # it makes one split for each row
        sizes.append(rows)
    if (size := rows * max(sizes, default=1)) > limits.CASE_SIZE:
        raise TooLarge(f"this call may make {size:.3g} numbers; the limit is {limits.CASE_SIZE:,}.")


def _rows(data: list[Any]) -> int:
    return max((len(value) for value in data if isinstance(value, np.ndarray)), default=0)


def _size(value: Any) -> float:
    return float(value) if isinstance(value, int | float | np.number) else 1
