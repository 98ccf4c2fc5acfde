"""Writes values as a person would type them."""

import reprlib
from collections.abc import Mapping
from typing import Any

import numpy as np

from harness.binding.guard import Splits
from harness.oracles.open_answer import Open
from harness.spec.values import Record

MOST_ITEMS = 24


def show(value: Any, *, whole: bool = False) -> str:
    """Long lists lose their middle, unless they are wanted whole."""
    if isinstance(value, Open):
        if value.undefined and not isinstance(value.usual, Splits) and np.isnan(value.usual).all():
            return f"undefined: {value.undefined}"
        return show(value.usual)
    if isinstance(value, Splits):
        lines = [f"train {show(train)}  test {show(test)}" for train, test in value[:6]]
        return "\n".join(lines + ["..."] * (len(value) > 6)) or "no splits"
    if isinstance(value, np.ndarray | np.generic) and value.ndim == 0:
        value = value.item()
    if isinstance(value, Record):
        value = value.fields
    if isinstance(value, Mapping):
        return ", ".join(f"{name}={show(item)}" for name, item in value.items())
    if isinstance(value, np.ndarray | list | tuple):
        if len(value) > MOST_ITEMS and not whole:
            head, tail = show(value[:6])[:-1], show(value[-3:])[1:]
            return f"{head}, ..., {tail} ({len(value)} long)"
        return f"[{', '.join(show(item, whole=whole) for item in value)}]"
    if isinstance(value, float):
        if not np.isfinite(value):
            return (
                {"nan": "np.nan", "inf": "np.inf", "-inf": "-np.inf"}[str(value)]
                if whole
                else str(value)
            )
        return str(int(value)) if value.is_integer() and abs(value) < 1e15 else repr(value)
    return reprlib.repr(value)


def show_inputs(inputs: Mapping[str, Any]) -> tuple[tuple[str, str], ...]:
    return tuple((name, show(value)) for name, value in inputs.items())


def rows_of(inputs: Mapping[str, Any]) -> int:
    return max((len(v) for v in inputs.values() if isinstance(v, np.ndarray) and v.ndim), default=0)
