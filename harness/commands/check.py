"""`harness check`"""

import os
import sys
import time
from argparse import Namespace
from dataclasses import replace
from datetime import UTC, datetime

from harness.errors import UsageError
from harness.options import cleared_reports
from harness.report.files import write_reports
from harness.report.terminal import Terminal
from harness.result import Result, Run
from harness.runner.plan import Settings, make_settings, plan
from harness.runner.pool import Pool
from harness.runner.results import described
from harness.spec.model import Spec


def run(options: Namespace) -> int:
    reports = cleared_reports(options)
    terminal, start = Terminal(sys.stdout), time.perf_counter()
    outcome = Run(
        subject="nothing",
        seed=options.seed,
        started=datetime.now(UTC).isoformat(timespec="seconds"),
    )
    results: list[Result] = []
    settings: Settings | None = None
    every: list[Spec] = []
    try:
        settings = _settings(options)
        outcome = replace(outcome, subject=settings.subject_name)
        terminal.heading(outcome.subject, outcome.seed)
        with Pool(settings, options.n) as pool:
            pool.warm_up()
            specs, every = plan(settings, options.k, options.kind)
            specs = _share(specs, options, settings)
            for result in pool.run(specs):
                results.append(result)
                terminal.progress(len(results), len(specs), result)
        if pool.mistakes:
            raise UsageError("\n".join(text for _, text in sorted(pool.mistakes.items())))
    except UsageError as error:
        outcome = replace(outcome, problem=str(error))
    except KeyboardInterrupt:
        outcome = replace(outcome, interrupted=True)
    if settings:
        ordered = tuple(sorted(results, key=lambda result: result.id))
        outcome = described(replace(outcome, results=ordered), settings, every)
    outcome = replace(outcome, seconds=time.perf_counter() - start)
    try:
        if results or not outcome.problem:
            terminal.summary(outcome, options.verbose)
        if os.environ.get("GITHUB_ACTIONS") == "true":
            terminal.annotate(outcome)
    finally:
        write_reports(outcome, reports)
    if outcome.problem and not outcome.interrupted:
        raise UsageError(outcome.problem)
    return outcome.exit_code


def _settings(options: Namespace) -> Settings:
    return make_settings(
        options.config,
        options.subject,
        seed=options.seed,
        cases=options.cases,
        timeout=options.timeout,
        data=options.data,
        paths=tuple(options.paths),
    )


def _share(specs: list[Spec], options: Namespace, settings: Settings) -> list[Spec]:
    which, count = options.shard or (1, 1)
    if share := specs[which - 1 :: count]:
        return share
    if specs:
        raise UsageError(f"nothing ran: {count} shards are too many for {len(specs)} spec(s).")
    if options.k or options.kind:
        raise UsageError(
            "nothing ran: no spec matches the selection. `harness list` shows them all."
        )
    raise UsageError(f"nothing ran: {settings.config.name} has nothing under 'bind' or 'causal'.")
