"""Runs pieces in this process: inside a worker, or in a caller of the Python API."""

import time
from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from typing import Any

from harness.binding.guard import watch
from harness.binding.loading import load_call
from harness.binding.stage import Stage, set_stage
from harness.checks.engine import run_spec
from harness.lookahead.entry import Pipeline
from harness.result import Result
from harness.runner.plan import Piece, Settings


def prepare(piece: Piece, settings: Settings) -> Callable[[], Result]:
    """Does the imports, so that the timeout need not cover them, and returns the rest."""
    spec, config = piece.spec, settings.config
    if isinstance(pipeline := spec.check, Pipeline):
        function = load_call(pipeline.call, config.folder, spec.place)
        import_module("harness.lookahead.check")
        return lambda: run_pipeline(function, pipeline, settings.seed)
    data = settings.data and settings.data.absolute()
    stage = set_stage(config, settings.subject, spec.roles, data)
    if settings.timeout:
        import_module("harness.checks.diagnosis")
        import_module("harness.oracles.exact")
        import_module("statsmodels.datasets")
    if settings.timeout or spec.kind == "agreement":
        for role in spec.roles:
            stage.oracles(role)
    return lambda: run_piece(piece, stage, settings.seed)


def run_piece(piece: Piece, stage: Stage, seed: int) -> Result:
    return _timed(lambda: run_spec(piece.spec, stage, seed, piece.cases))


def run_pipeline(function: Any, pipeline: Pipeline, seed: int, table: Any = None) -> Result:
    from harness.lookahead.check import check_pipeline

    def doing(inputs: str) -> None:
        watch.announce((pipeline.call, inputs))

    try:
        return _timed(
            lambda: check_pipeline(function, pipeline, seed=seed, table=table, doing=doing)
        )
    finally:
        watch.announce(None)


def _timed(run: Callable[[], Result]) -> Result:
    start = time.perf_counter()
    return replace(run(), seconds=time.perf_counter() - start)
