"""Writes a failing case as a test that needs only NumPy and the user's code."""

import re
from dataclasses import replace
from textwrap import indent
from typing import Any

import numpy as np

from harness.checks.family import Details, FamilyTrial
from harness.checks.show import show
from harness.data.families import Case
from harness.data.families.state import SIMILAR
from harness.oracles.open_answer import Open, Undefined

MOST_CHARACTERS = 60_000  # of the inputs


def pasted_test(spec_id: str, trial: FamilyTrial, case: Case, details: Details) -> str:
    player = trial.player
    inputs = [f"{name} = {_literal(value)}" for name, value in case.inputs.items()]
    if not player.source or sum(map(len, inputs)) > MOST_CHARACTERS:
        return ""
    body = [player.source, "import numpy as np", player.role.prelude, *inputs]
    body += (_lines if case.scenario in ("", SIMILAR) else _state_lines)(trial, case, details)
    name = re.sub(r"\W", "_", spec_id.rpartition("/")[2])
    return f"def test_{name}():\n" + indent("\n".join(filter(None, body)), "    ") + "\n"


def _lines(trial: FamilyTrial, case: Case, details: Details) -> list[str]:
    script = trial.script(trial.player, case)
    objection, truth = details.objection, details.truth
    part = objection.part if objection else script.reads[0][1]
    is_splitter = trial.role.shape == "splitter"
    read = f"splits = list({part})" if is_splitter else f"got = {part}"
    steps = [*script.lines[len(case.prepare) :], read]
    if part == "result":
        steps = [step.replace("result = ", "got = ") for step in steps[:-1]]
    if objection is None:
        steps += [text for other, text in script.reads[1:] if not other.optional]
    if details.may_refuse:
        steps = [
            "try:",
            indent("\n".join(steps), "    "),
            "except Exception:",
            "    return  # it may refuse",
        ]
    if objection is None:
        return [
            *case.prepare,
            *steps,
            "" if is_splitter else "assert np.asarray(got).dtype.kind in 'fiu'",
        ]
    if objection.assertion:
        check = f"assert {objection.assertion}"
    elif isinstance(truth, Undefined):
        check = "assert not splits" if is_splitter else "assert not np.isfinite(got).any()"
    elif isinstance(truth, Open) and objection.kind == "value":
        check = (
            f"# Several answers pass here, such as {show(truth.usual)}, but not this one.\n"
            f"wrong = {show(details.got, whole=True)}\n"
            "assert not np.allclose(got, wrong, rtol=1e-12, atol=0, equal_nan=True)"
        )
    else:
        wanted = truth.usual if isinstance(truth, Open) else truth
        got = "np.squeeze(got)" if case.has_columns else "got"
        wanted = wanted.squeeze() if case.has_columns else wanted
        check = f"assert np.shape({got}) == {wanted.shape}"
        if objection.kind == "value":
            tolerance = f"rtol={trial.precision(case).relative:g}, atol={objection.allowed:.2g}"
            check = f"np.testing.assert_allclose({got}, {show(wanted, whole=True)}, {tolerance})"
    return [*case.prepare, *steps, check]


def _state_lines(trial: FamilyTrial, case: Case, details: Details) -> list[str]:
    alone = trial.script(trial.player, replace(case, scenario=""))
    script = trial.script(trial.player, case)
    is_splitter = trial.role.shape == "splitter"

    def read(text: str) -> str:
        return (
            f"[[sorted(rows) for rows in split] for split in {text}]"
            if is_splitter
            else f"np.array({text})"
        )

    if name := details.changed_input:
        reads = [read(text) for part, text in alone.reads if not part.optional]
        return [
            *case.prepare,
            f"before = np.array({name})",
            *alone.lines[len(case.prepare) :],
            *reads,
            f"assert np.array_equal({name}, before)",
        ]
    part, text = next(
        (
            pair
            for pair in script.reads
            if details.objection and pair[0].expression == details.objection.part
        ),
        script.reads[0],
    )
    precision = trial.player.precision
    tolerance = f"rtol={precision.relative:g}, atol={precision.absolute or 1e-12:g}"
    return [
        *alone.lines,
        f"alone = {read(part.expression)}",
        *script.lines[len(case.prepare) :],
        f"again = {read(text)}",
        "assert again == alone"
        if is_splitter
        else f"np.testing.assert_allclose(again, alone, {tolerance})",
    ]


def _literal(value: Any) -> str:
    if not isinstance(value, np.ndarray):
        return repr(value)
    return f"np.array({show(value, whole=True)}{', dtype=float' * (value.dtype.kind == 'f')})"
