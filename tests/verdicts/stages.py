"""Runs the bundled families in this process, on code in memory."""

from functools import cache

import numpy as np

from harness.binding.config import Config
from harness.binding.player import Player, Precision
from harness.binding.stage import Stage
from harness.checks.engine import run_spec
from harness.checks.family import FamilyTrial
from harness.checks.search import Tally
from harness.data.families import Case
from harness.faults.audit import likeliest_first
from harness.roles import ROLES
from harness.runner.plan import pieces_of
from harness.spec.discovery import BUNDLED, load_specs


@cache
def family_specs():
    return load_specs([BUNDLED / "families"], Config())


def family_spec(role, family):
    return next(spec for spec in family_specs() if (spec.roles[0], spec.family) == (role, family))


def stage_of(role, call, **precision):
    source = f"{role} = SUBJECT"
    return Stage({role: Player(ROLES[role], call, "subject", source, Precision(**precision))})


def result_of(role, call, family="ordinary", *, seed=0, explains=True, **precision):
    spec = family_spec(role, family)
    stage = stage_of(role, call, **precision)
    return run_spec(spec, stage, seed, pieces_of(spec)[0].cases, explains=explains)


def first_failure(fault, seed=0):
    """Of the families, with its explanation. None if only a behaviour spec can catch it."""
    specs = (spec for spec, _ in likeliest_first(family_specs(), [fault]))
    results = (result_of(fault.role, fault.call, spec.family, seed=seed) for spec in specs)
    return next((result for result in results if result.failed), None)


def run_pasted(text, call):
    names = {"SUBJECT": call}
    exec(text, names)
    (test,) = (value for name, value in names.items() if name.startswith("test_"))
    with np.errstate(all="ignore"):
        test()


def floats(value):
    return np.array(value, dtype=float) if isinstance(value, list) else value


def accepts(role, call, **inputs):
    stage = stage_of(role, call)
    case = Case({name: floats(value) for name, value in inputs.items()})
    with np.errstate(all="ignore"):
        return FamilyTrial(stage, stage.subject[role], "degenerate").judge(case, Tally()) is None
