"""Calls one binding once, on a small ordinary input, to see the shape of its answer."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from harness import inhouse
from harness.binding.config import Config
from harness.binding.entry import Entry
from harness.binding.guard import Splits
from harness.binding.loading import load_call, load_player
from harness.binding.player import Player, Precision
from harness.binding.script import Answer, run_script, script_for
from harness.checks.comparison import agree
from harness.checks.show import show, show_inputs
from harness.data.draw import Draw
from harness.data.families.case import arrays
from harness.errors import Place, SubjectError
from harness.lookahead.entry import Pipeline
from harness.roles import ROLES, Inputs, Role

ROWS = 12
# Above 1, so that a mix-up shows in the answer's shape.
_SETTINGS = {"horizon": 3, "period": 4, "window": 3, "n_lags": 2, "initial": 6, "degree": 2}
_SETTINGS |= {"n_neighbors": 3, "n_splits": 3}


@dataclass(frozen=True)
class Rehearsal:
    lines: tuple[str, ...]  # the Python that ran, and then what came back
    problem: str = ""
    is_right: bool = False  # it equals the reference's answer, on this one input


def rehearse(name: str, entry: Entry, config: Config) -> Rehearsal:
    role = config.roles[name]
    player = load_player(role, entry, config.folder)
    lines = player.source.splitlines()
    if role.sample is None:
        return Rehearsal((*lines, "# Not called: only a spec can give this role its inputs."))
    inputs = role.without(_inputs(role), player.lacks)
    script = script_for(player, inputs)
    lines += [*role.prelude.splitlines(), *(f"{n} = {v}" for n, v in show_inputs(inputs))]
    lines += "\n".join(script.lines).splitlines()
    try:
        got, _ = run_script(player, script, inputs)
    except SubjectError as error:
        return Rehearsal(tuple(lines), f"it {error.problem}")
    for part, _ in script.reads:
        answer = show(got[part.expression]) if part.expression in got else "absent, so not checked"
        lines += f"{part.expression} -> {answer}".replace("\n", "\n    ").splitlines()
    lines += [f"{option} -> not passed, so not checked" for option in sorted(player.lacks)]
    if name not in ROLES:
        return Rehearsal(tuple(lines))
    reference = Player(role, inhouse.ROLES[name], "inhouse")
    wanted, _ = run_script(reference, script_for(reference, inputs), inputs)
    problem = _wrong_shape(got, wanted)
    is_right = not problem and agree(got, wanted, Precision(tolerance=1e-3), {})
    return Rehearsal(tuple(lines), problem, is_right)


def rehearse_pipeline(pipeline: Pipeline, folder: Path, place: Place) -> Rehearsal:
    from harness.data.tables import read_table
    from harness.lookahead.outputs import NoAnswer
    from harness.lookahead.subject import Subject

    function = load_call(pipeline.call, folder, place)
    table = read_table(
        pipeline.data, time=pipeline.time, group=pipeline.group, date_format=pipeline.date_format
    ).frame
    given = f"table = {len(table)} rows of {pipeline.data.name}, with {show(list(table.columns))}"
    try:
        output = Subject(function, lambda _: None).first_answer(table, "")
    except NoAnswer as problem:
        return Rehearsal((given,), f"it {problem}")
    answer = f"{len(output)} rows, with {show(list(output.columns))}"
    return Rehearsal((given, f"{pipeline.call}(table) -> {answer}"))


def _inputs(role: Role) -> Inputs:
    assert role.sample
    # Low dials give a plain case, with two columns.
    inputs = role.sample(Draw(np.random.default_rng(0), dials=[30] * 20), ROWS)
    inputs |= {name: inputs[name].round(2) for name in arrays(inputs)}
    return inputs | {name: value for name, value in _SETTINGS.items() if name in inputs}


def _wrong_shape(got: Answer, wanted: Answer) -> str:
    """The number of splits is a matter for the check."""
    for part, value in got.items():
        if not isinstance(value, Splits) and value.shape != wanted[part].shape:
            return f"{part} has the shape {value.shape}, where {wanted[part].shape} is needed"
    return ""
