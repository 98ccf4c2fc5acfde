"""`harness init`"""

import json
import os
import re
from argparse import Namespace
from dataclasses import replace
from functools import partial
from pathlib import Path

from harness.binding.config import DEFAULT_NAME
from harness.binding.isolation import Failed, isolated
from harness.binding.nearby import modules_in, tables_beside
from harness.binding.proposing import CAUSAL, Candidate, confirm, shortlist
from harness.commands.new import write_new
from harness.commands.output import say
from harness.errors import UsageError
from harness.report.escape import one_line
from harness.roles import ROLES
from harness.roles.conventions import conventions_of
from harness.runner.pool import CALL_SECONDS
from harness.runner.process import IMPORT_SECONDS

_HEADING = """\
# Which of your code plays which role. `harness check` imports and runs what is named here.
# `harness check --dry-run` shows each call, and `harness list --roles` shows the other roles.
"""
_ENDING = """
# specs: [my_specs]   # folders of your own claims; `harness new` starts one
# waive:              # failures that you accept, by id or pattern, each with its reason
#   "*_forms": We only ever pass flat float arrays.
"""
_BY_HAND = "To bind by hand, write in harness.yaml:\n  bind:\n    r2: mylib.metrics:r_squared"
_NO_TABLE = "Not called: no table with a time column was found. Fill in `data` and `time`"
_PLAIN = re.compile(r"(?!(true|false|null)$)[^\W\d][\w./]*(:\w+)?", re.IGNORECASE)


def run(options: Namespace) -> int:
    path = options.config or Path(DEFAULT_NAME)
    for taken in (path, *[Path("harness.yml")] * (options.config is None)):
        if os.path.lexists(taken):
            raise UsageError(f"{taken} exists, and is left alone. Name another file with --config.")
    if not options.targets:
        example = next(iter(sorted(Path().glob("*.py"))), "mylib.metrics")
        raise UsageError(f"name the code to check, as in: harness init {example}\n{_BY_HAND}")
    folder = path.absolute().parent
    modules = list(dict.fromkeys(m for t in options.targets for m in modules_in(t, folder)))
    candidates = _with_tables(_shortlist(modules, folder, options.timeout), modules, folder)

    called = [candidate for candidate in candidates if not candidate.problem]
    say("Calling these, and nothing else:" if called else "Nothing will be called.")
    for candidate in called:
        say(f"  {candidate.call}, as {candidate.role}")
    jobs = [partial(confirm, candidate, folder) for candidate in called]
    outcomes = [
        replace(candidate, problem=f"When called, {o.why}") if isinstance(o, Failed) else o
        for candidate, o in zip(
            called, isolated(jobs, options.timeout or CALL_SECONDS), strict=True
        )
    ]
    outcomes = _one_for_each_name(outcomes + [c for c in candidates if c.problem])
    write_new(path, _HEADING + _section("bind", outcomes) + _section(CAUSAL, outcomes) + _ENDING)

    for outcome in outcomes:
        if outcome.problem:
            say(f"Commented out {outcome.call}. {one_line(outcome.problem).rstrip('.')}.")
    count = sum(not outcome.problem for outcome in outcomes)
    command = "harness check" + f" --config {path}" * (options.config is not None)
    say(f"Wrote {path}, with {count} of {len(outcomes)} entries in use. Read it, then: {command}")
    return 0


def _shortlist(modules: list[str], folder: Path, seconds: float | None) -> list[Candidate]:
    say(f"Importing {', '.join(modules)}")
    jobs = [partial(shortlist, module, folder) for module in modules]
    found, problems = [], []
    for module, outcome in zip(modules, isolated(jobs, seconds or IMPORT_SECONDS), strict=True):
        if isinstance(outcome, Failed):
            problems.append(f"cannot import {module}: {outcome.why}")
        else:
            found += outcome
    if not found:
        nothing = f"no name there suggests a role or a function of a table. {_BY_HAND}"
        raise UsageError("\n".join(problems) or nothing)
    for problem in problems:
        say(problem)
    return found


def _with_tables(candidates: list[Candidate], modules: list[str], folder: Path) -> list[Candidate]:
    pipelines = [candidate for candidate in candidates if candidate.role == CAUSAL]
    tables = tuple(tables_beside(modules, folder)) if pipelines else ()
    unknown = ({"data": "prices.csv", "time": "Date"},)
    return [candidate for candidate in candidates if candidate.role != CAUSAL] + [
        replace(c, ways=tables or unknown, problem=c.problem or _NO_TABLE * (not tables))
        for c in pipelines
    ]


def _one_for_each_name(outcomes: list[Candidate]) -> list[Candidate]:
    first = {outcome.name: outcome for outcome in reversed(outcomes) if not outcome.problem}
    return [
        outcome
        if outcome.problem or first[outcome.name] is outcome
        else replace(outcome, problem=f"{first[outcome.name].call} is already {outcome.name}")
        for outcome in outcomes
    ]


def _section(key: str, outcomes: list[Candidate]) -> str:
    lines = [f"\n{key}:"]
    for outcome in outcomes:
        if (outcome.role == CAUSAL) != (key == CAUSAL):
            continue
        keys = {"call": outcome.call, **outcome.ways[0]}
        pairs = ", ".join(f"{name}: {_scalar(value)}" for name, value in keys.items())
        entry = f"{outcome.name}: " + (f"{{{pairs}}}" if len(keys) > 1 else _scalar(outcome.call))
        lines.append(f"  # {one_line(outcome.problem or _meaning(outcome.role)).rstrip('.')}.")
        lines.append(f"  {'# ' * bool(outcome.problem)}{entry}")
    return "\n".join(lines) + "\n" if len(lines) > 1 else ""


def _meaning(role: str) -> str:
    if role == CAUSAL:
        return "Each row may use the rows up to its own. For earlier rows only, add `sees: past`"
    known = ", ".join(conventions_of(role))
    return ROLES[role].meaning + f" Conventions that you can declare: {known}" * bool(known)


def _scalar(text: str) -> str:
    return text if _PLAIN.fullmatch(text) else json.dumps(text, ensure_ascii=False)
