"""The few lines of Python that put one case to a player.

The same lines are run, shown in reports and pasted into tests, so the three cannot disagree.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType
from typing import Any

import numpy as np

from harness.binding.guard import as_numbers, as_splits, guard
from harness.binding.player import Player
from harness.data.families.state import OTHER, SIMILAR
from harness.oracles.open_answer import Open
from harness.oracles.shaking import handed
from harness.roles import Inputs, Part

Answer = dict[str, Any]  # each part's expression -> an array, Splits or an Open answer

_OBJECTS = {"model": "model", "scaler": "model", "splitter": "splitter"}


@dataclass(frozen=True)
class Script:
    lines: tuple[str, ...]
    reads: tuple[tuple[Part, str], ...]  # each part, and the expression that gives it


def script_for(
    player: Player, names: Iterable[str], prepare: tuple[str, ...] = (), scenario: str = ""
) -> Script:
    """`names` are those of the case's inputs."""
    role, names = player.role, list(names)
    create, use = _steps(player, names)
    reads = tuple((part, part.expression) for part in role.parts)
    if not scenario:
        return Script(tuple(filter(None, [*prepare, create, use])), reads)

    others = [name.removesuffix(OTHER) for name in names if name.endswith(OTHER)]
    own_names = [*others, *_OBJECTS.values(), *re.findall(r"\w+(?=,.* = | = )", use)]
    first = role.parts[0].expression
    touch = {"function": "", "splitter": f"list({first})"}.get(role.shape, first)
    other_create, other_use = _steps(player, others)
    whole_other = _renamed("\n".join(filter(None, [other_create, other_use, touch])), own_names)
    data = [name for name in others if name not in (*role.options, *role.counts)]
    lines = {
        "twice": [create, use, touch, use],
        "reused": [create, _renamed(use, data), _renamed(touch, data), use],
        "interleaved": [create, use, whole_other],
        "after_other": [whole_other, create, use],
        SIMILAR: [whole_other, create, use],
        "edited": [
            *(f"kept_{n}, {n} = {n}, {n}{OTHER}.copy()" for n in data),
            *(create, use, touch),
            *(f"{n}[:] = kept_{n}" for n in data),
            use,
        ],
        "side_by_side": [create, _renamed(other_create, own_names), use],
        "held": [create, use],
        "row_by_row": [create, use],
        "in_step": [create],
        "abandoned": [create, f"next(iter({first}))"],
    }[scenario]
    if scenario == "twice" and role.shape != "function":
        # Fitting again could hide what predicting did to the object.
        lines = [create, use, touch]
    if scenario == "held":
        read = "list({})" if role.shape == "splitter" else "{}"
        both = f"({read}, {read})[0]"
        reads = tuple((part, both.format(text, _renamed(text, data))) for part, text in reads)
    if scenario == "in_step":
        reads = tuple((part, f"(one for one, _ in zip({text}, {text}))") for part, text in reads)
    if scenario == "row_by_row":
        reads = tuple((part, _row_by_row(text)) for part, text in reads)
    return Script(tuple(filter(None, [*prepare, *lines])), reads)


def _steps(player: Player, names: list[str]) -> tuple[str, str]:
    role = player.role
    counts = [f"{name}={name}" if player.names_counts else name for name in role.counts]
    options = [f"{name}={name}" for name in role.options if name in names]
    call = f"{role.name}({', '.join([*role.data, *counts, *options])})"
    if role.shape == "function":
        return "", role.steps.format(call=call)
    return f"{_OBJECTS[role.shape]} = {call}", role.steps


def _renamed(source: str, names: list[str]) -> str:
    return re.sub(rf"\b({'|'.join(names)})\b(?![=(])", rf"\1{OTHER}", source)


def _row_by_row(expression: str) -> str:
    for name in ("X_new", "X"):
        if f"({name})" in expression:
            one = expression.replace(f"({name})", f"({name}[[i]])")
            return f"np.concatenate([np.array({one}) for i in range(len({name}))])"
    return expression


def run_script(player: Player, script: Script, inputs: Inputs) -> tuple[Answer, Inputs]:
    """The answer, and the inputs as the player left them. A part that it lacks is left out."""
    role = player.role
    given = {name: handed(value) for name, value in inputs.items()}
    names = {"np": np, role.name: player.call, **given}
    if role.prelude:
        exec(_compiled(role.prelude, "exec"), names)
    answer: Answer = {}
    with guard(role.name, inputs):
        exec(_compiled("\n".join(script.lines), "exec"), names)
        for part, expression in script.reads:
            if part.optional and not hasattr(names["model"], part.optional):
                continue
            value = eval(_compiled(expression, "eval"), names)
            if isinstance(value, Open):
                answer[part.expression] = value
            elif role.shape == "splitter":
                answer[part.expression] = as_splits(value, len(inputs["X"]))
            else:
                answer[part.expression] = as_numbers(value)
    return answer, {name: names[name] for name in given}


@lru_cache(maxsize=4096)
def _compiled(source: str, mode: str) -> CodeType:
    code: CodeType = compile(source, "<case>", mode)
    return code
