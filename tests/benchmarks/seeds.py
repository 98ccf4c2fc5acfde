"""Whether verdicts hold on many seeds: right code always passes, and every fault is always caught.

python -m tests.benchmarks.seeds right|faults FIRST_SEED COUNT [SUBJECT ...]
"""

import os
import pickle
import sys
from collections import Counter
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

from harness.binding.config import Config
from harness.binding.player import Player
from harness.binding.script import run_script
from harness.binding.stage import SUBJECTS, Stage, set_stage
from harness.faults import FAULTS
from harness.faults.audit import likeliest_first, verdict_of, with_fault
from harness.oracles.shaking import noise
from harness.roles import ROLES
from harness.spec.discovery import load_specs

DATA = Path(os.environ["HARNESS_DATA"]) if os.environ.get("HARNESS_DATA") else None


def stage_of(subject):
    if subject in SUBJECTS:
        return set_stage(Config(), subject, ROLES, DATA)
    calls = import_module(f"tests.controls.{subject}").ROLES
    return Stage(
        {role: Player(ROLES[role], call, subject) for role, call in calls.items()}, data=DATA
    )


def sharing_trusted_answers(stages):
    """Every subject gets the same cases, so the referee and the oracles need answer only once."""
    subjects = {id(player) for stage in stages for player in stage.subject.values()}
    answers = {}

    def run_once(player, script, inputs):
        if id(player) in subjects or noise((0,)) is not None:  # a rerun must be worked out
            return run_script(player, script, inputs)
        key = id(player), script, pickle.dumps(inputs)
        if key not in answers:
            answers[key] = run_script(player, script, inputs)
        return answers[key]

    return patch("harness.checks.family.run_script", run_once)


def false_alarms(specs, seeds, subjects):
    stages = {name: stage_of(name) for name in subjects or ("inhouse", "plain", "vectorised")}
    for seed in seeds:
        verdicts = {name: Counter() for name in stages}
        for spec in (spec for spec in specs if spec.is_random or seed == seeds[0]):
            with sharing_trusted_answers(stages.values()):
                for name, stage in stages.items():
                    if stage.subject.keys() & spec.roles:
                        result = verdict_of(spec, stage, seed)
                        verdicts[name][result.verdict] += 1
                        if result.failed:
                            yield f"{name}, seed {seed}, {spec.id}: {result.message[:600]}"
        for name, counts in verdicts.items():
            print(f"{name}, seed {seed}: {dict(counts)}", flush=True)


def misses(specs, seeds, subjects):
    for fault in FAULTS:
        stage = with_fault(Stage({}, data=DATA), fault)
        order = [spec for spec, _ in likeliest_first(specs, [fault])]
        for seed in seeds:
            verdicts = ((spec, verdict_of(spec, stage, seed).verdict) for spec in order)
            if catcher := next(
                (s for s, verdict in verdicts if verdict in ("fail", "error")), None
            ):
                order.sort(key=lambda spec, first=catcher: spec is not first)
            else:
                yield f"{fault.name} is not caught on seed {seed}"
    print(f"{len(FAULTS)} faults on {len(seeds)} seeds")


if __name__ == "__main__":
    mode, first, count, *subjects = sys.argv[1:]
    seeds = range(int(first), int(first) + int(count))
    problems = 0
    for problem in {"right": false_alarms, "faults": misses}[mode](
        load_specs([], Config()), seeds, subjects
    ):
        print(problem, flush=True)
        problems += 1
    print(f"{problems} wrong verdicts")
    sys.exit(bool(problems))
