"""Ways of using a role in which an earlier call, or another object, could leak into the answer."""

from dataclasses import replace

import numpy as np

from harness.data.draw import Draw
from harness.data.families.case import Case, arrays, benign, long_rows, paired
from harness.data.families.forms import WRITABLE
from harness.roles import Inputs, Role

OTHER = "_other"  # the suffix of the inputs that the other call gets

# A stale cache gives the same answer every time, so the referee judges this scenario.
SIMILAR = "after_similar"

SCENARIOS = {
    "twice": "when it is called a second time",
    "reused": "after it was used on other data",
    "interleaved": "when another call or object follows it",
    "edited": "after the same arrays held other values",
    "after_other": "after a call or object with other options",
    SIMILAR: "after a call that differs only in {}",
    "side_by_side": "when another object is made before it is used",
    "held": "when it is kept while the object answers for other data",
    "row_by_row": "when the rows are passed one at a time",
    "abandoned": "after an earlier loop over it was left early",
    "in_step": "when two loops over it run at once",
}
_OF_SPLITTERS = ("abandoned", "in_step")
_NOT_FOR = {
    "function": ("side_by_side", "held", "row_by_row", *_OF_SPLITTERS),
    "splitter": ("row_by_row",),
}


def state(draw: Draw, role: Role, index: int) -> Case:
    scenarios = [name for name in SCENARIOS if name not in _NOT_FOR.get(role.shape, _OF_SPLITTERS)]
    rounds, turn = divmod(index, len(scenarios))
    scenario, is_long = scenarios[turn], rounds % 8 == 4 and role.shape != "splitter"
    inputs = benign(draw, role, long_rows(role) if is_long else (10, 30))
    label = SCENARIOS[scenario]
    is_in_a_form = scenario == "twice" and rounds % 2 == 1
    if is_in_a_form and (case := WRITABLE[rounds // 2 % len(WRITABLE)](draw, role, inputs)):
        return replace(case, label=label, scenario=scenario)
    if scenario in ("twice", "row_by_row", *_OF_SPLITTERS):
        return Case(inputs, label, scenario=scenario)

    if scenario == SIMILAR:
        names = paired(inputs)[:1] if is_long else [name for name in inputs if name != "use"]
        detail = names[rounds % len(names)]
        other = _similar(draw, role, inputs, detail)
        label = label.format(f"one row of {detail}" if np.ndim(inputs[detail]) else detail)
    else:
        other = _other_call(draw, role, inputs, scenario, rounds)
    named = {name + OTHER: value for name, value in other.items()}
    return Case(inputs | named, label, scenario=scenario)


def _other_call(draw: Draw, role: Role, inputs: Inputs, scenario: str, rounds: int) -> Inputs:
    assert role.sample
    is_odd_round = rounds % 2 == 1
    if scenario in ("interleaved", "after_other", "side_by_side"):
        other = role.sample(draw, len(inputs[paired(inputs)[0]]))
        if is_odd_round and scenario == "after_other":  # the same data under other options
            names = [name for name, value in inputs.items() if isinstance(value, np.ndarray)]
            other |= {name: inputs[name] for name in names if name != "y_train"}
        elif is_odd_round and scenario == "interleaved":  # other data of the same shape
            other = _other_values(draw, inputs, is_longer=False)
        return other
    other = _other_values(draw, inputs, is_longer=scenario == "reused" and not is_odd_round)
    if scenario == "reused" and rounds % 4 == 3:  # whose units would not suit the next data
        other |= {name: 1e5 * other[name] for name in arrays(other)}
    return other


def _similar(draw: Draw, role: Role, inputs: Inputs, name: str) -> Inputs:
    """The same inputs, but for one option, or one row in the middle of one array."""
    assert role.sample
    value = inputs[name]
    if isinstance(value, np.ndarray):
        changed = value.copy()
        changed[len(value) // 2] += 3 * value.std() + 1
        return inputs | {name: changed}
    samples = (role.sample(draw, len(inputs[paired(inputs)[0]])) for _ in range(5))
    return inputs | {name: next((s[name] for s in samples if s.get(name, value) != value), value)}


def _other_values(draw: Draw, inputs: Inputs, is_longer: bool) -> Inputs:
    """Other data that is valid under the same options."""
    # One more row for each block of a roll-forward split leaves room for the same gap.
    extra = (inputs.get("n_splits", 2) + 1) * is_longer
    other = dict(inputs)
    for name, value in inputs.items():
        if isinstance(value, np.ndarray):
            other[name] = value[np.arange(len(value) + extra) % len(value)]
            if value.dtype.kind == "f":
                other[name] = 2 * other[name] + 5 * draw.normal(*other[name].shape) + 3
    return other
