"""Whether verdicts hold on many seeds: right code always passes, and every fault is always caught.

python -m tests.benchmarks.seeds right|faults FIRST_SEED COUNT [SUBJECT ...]
"""

import os
import sys
from collections import Counter
from importlib import import_module
from itertools import product
from pathlib import Path

from harness.binding.config import Config
from harness.binding.player import Player
from harness.binding.stage import SUBJECTS, Stage, set_stage
from harness.faults import FAULTS
from harness.faults.audit import likeliest_first, verdict_of, with_fault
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


def false_alarms(specs, seeds, subjects):
    stages = {name: stage_of(name) for name in subjects or ("inhouse", "plain", "vectorised")}
    for seed, (name, stage) in product(seeds, stages.items()):
        verdicts = Counter()
        for spec in specs:
            if stage.subject.keys() & spec.roles and (spec.is_random or seed == seeds[0]):
                result = verdict_of(spec, stage, seed)
                verdicts[result.verdict] += 1
                if result.failed:
                    yield f"{name}, seed {seed}, {spec.id}: {result.message[:600]}"
        print(f"{name}, seed {seed}: {dict(verdicts)}", flush=True)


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
