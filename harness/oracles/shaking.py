"""Rounding-sized noise, under which the referee reruns to show how much an answer may move."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import numpy as np

ULPS = 4

_active: ContextVar[tuple[np.random.Generator, float] | None] = ContextVar("shaking", default=None)


@contextmanager
def shaking(rerun: int, eps: float) -> Iterator[None]:
    token = _active.set((np.random.default_rng(rerun), eps))
    try:
        yield
    finally:
        _active.reset(token)


def noise(shape: tuple[int, ...], size: float | None = None) -> Any:
    """Uniform noise of a few ulps, or of `size`. None unless a rerun is under way."""
    if (active := _active.get()) is None:
        return None
    rng, eps = active
    return rng.uniform(-1, 1, shape) * (ULPS * eps if size is None else size)


def handed(value: Any) -> Any:
    """A private copy of an argument, which moves by a few ulps during a rerun."""
    if not isinstance(value, np.ndarray):
        return value
    if value.dtype.kind == "f" and (moves := noise(value.shape)) is not None:
        return value + value * moves
    return value.copy()
