"""Measures what a model costs as its training set grows. It informs, and judges nothing."""

import gc
import time
import tracemalloc
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from harness.binding.config import Config
from harness.binding.player import Player
from harness.binding.stage import set_stage

COLUMNS = 5
QUERIES = 100
SLOW_SECONDS = 2.0  # once a call takes this long, larger sizes are left out
_TIMING_SECONDS = 0.05


@dataclass(frozen=True)
class Cost:
    who: str
    rows: int
    fit_seconds: float
    query_seconds: float
    stored_bytes: int


def costs(role: str, config: Config, subject: str | None, sizes: Sequence[int]) -> list[Cost]:
    """For the subject, and then for each oracle."""
    stage = set_stage(config, subject, [role])
    measured = []
    for player in (stage.subject[role], *stage.oracles(role).values()):
        for rows in sizes:
            measured.append(cost := _cost(player, rows))
            if max(cost.fit_seconds, cost.query_seconds) > SLOW_SECONDS:
                break
    return measured


def _cost(player: Player, rows: int) -> Cost:
    rng = np.random.default_rng(0)
    columns = 1 if "degree" in player.role.options else COLUMNS
    X, queries = rng.normal(size=(rows, columns)), rng.normal(size=(QUERIES, columns))
    y = X.sum(axis=1) + rng.normal(size=rows)
    options = player.role.without(dict(player.role.options), player.lacks)

    def fitted() -> Any:
        model = player.call(**options)
        model.fit(X.copy(), y.copy())
        return model

    model = fitted()
    query_seconds = _best_time(lambda: model.predict(queries))
    return Cost(player.label, rows, _best_time(fitted), query_seconds, _bytes_held_by(fitted))


def _best_time(call: Callable[[], object]) -> float:
    times: list[float] = []
    while sum(times) < _TIMING_SECONDS:
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


def _bytes_held_by(make: Callable[[], object]) -> int:
    """The memory that is freed with the object. Unlike a pickle's size, any object has one."""
    tracemalloc.start()
    try:
        held = make()
        gc.collect()
        before = tracemalloc.get_traced_memory()[0]
        del held
        gc.collect()
        return max(before - tracemalloc.get_traced_memory()[0], 0)
    finally:
        tracemalloc.stop()
