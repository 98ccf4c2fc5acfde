"""`harness check --dry-run`"""

from argparse import Namespace
from collections.abc import Callable
from functools import partial

from harness.binding.isolation import Failed, isolated
from harness.binding.loading import load_call
from harness.binding.rehearsal import Rehearsal, rehearse, rehearse_pipeline
from harness.commands.output import say
from harness.errors import Place, UsageError
from harness.report.files import FORMATS
from harness.runner.plan import Settings, make_settings, plan
from harness.runner.pool import CALL_SECONDS
from harness.runner.process import IMPORT_SECONDS


def run(options: Namespace) -> int:
    if any(getattr(options, form) for form in FORMATS):
        raise UsageError("--dry-run judges nothing, so it writes no report.")
    settings = make_settings(options.config, options.subject, paths=tuple(options.paths))
    if settings.subject:
        raise UsageError("--dry-run shows what a config binds. It needs one, and no --subject.")
    config = settings.config
    specs, _ = plan(settings, options.k, options.kind)
    chosen = {spec.id for spec in specs} | {role for spec in specs for role in spec.roles}
    jobs: dict[str, Callable[[], Rehearsal]] = {}
    calls: dict[str, Place] = {}
    for owner, entries in {"": config.bind, **config.oracles}.items():
        for role, entry in entries.items():
            if role in chosen:
                title = f"{role}{f', oracle {owner}' * bool(owner)} ({entry.call})"
                jobs[title], calls[entry.call] = partial(rehearse, role, entry, config), entry.place
    for name, (pipeline, place) in config.causal.items():
        if f"causal/{name}" in chosen:
            job = partial(rehearse_pipeline, pipeline, config.folder, place)
            jobs[f"causal/{name} ({pipeline.call})"], calls[pipeline.call] = job, place
    if not jobs:
        raise UsageError(f"nothing ran: {config.name} binds nothing that matches the selection.")

    say(f"Dry run of {settings.subject_name}")
    _require_imports(calls, settings, options.timeout or IMPORT_SECONDS)
    failures = 0
    outcomes = isolated(list(jobs.values()), options.timeout or CALL_SECONDS)
    for title, outcome in zip(jobs, outcomes, strict=True):
        shown = Rehearsal((), outcome.why) if isinstance(outcome, Failed) else outcome
        say("\n  ".join([f"\n{title}", *shown.lines]))
        if shown.problem:
            failures += 1
            say(f"  PROBLEM: {shown.problem}")
    say(f"\n{len(jobs) - failures} of {len(jobs)} calls gave the right shape. No value was judged.")
    return 1 if failures else 0


def _require_imports(calls: dict[str, Place], settings: Settings, seconds: float) -> None:
    (outcome,) = isolated([partial(_import_all, calls, settings)], seconds)
    if isinstance(outcome, Failed):
        is_located = "cannot import" in outcome.why
        modules = settings.subject_name
        raise UsageError(outcome.why if is_located else f"cannot import {modules}: {outcome.why}")


def _import_all(calls: dict[str, Place], settings: Settings) -> None:
    for call, place in calls.items():
        load_call(call, settings.config.folder, place)
