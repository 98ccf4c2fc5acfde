"""The six families of cases. Each is defined once, for every role."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from harness.data.draw import Draw
from harness.data.families.case import Case, benign, paired, width
from harness.data.families.conditioning import conditioning
from harness.data.families.degenerate import degenerate
from harness.data.families.forms import forms
from harness.data.families.state import state
from harness.roles import Inputs, Role

__all__ = ["FAMILIES", "Case", "Family"]


@dataclass(frozen=True)
class Family:
    make: Callable[[Draw, Role, int], Case]
    cases: int  # by default
    asks_oracles: bool = False
    # Where the oracles can share the subject's mistake, their agreement settles nothing.
    trusts_oracles: bool = False


def ordinary(draw: Draw, role: Role, index: int) -> Case:
    inputs = benign(draw, role)
    return Case(_in_order(inputs, 1 if index % 10 == 4 else -1) if index % 5 == 4 else inputs)


def _in_order(inputs: Inputs, direction: int) -> Inputs:
    """Real data often comes sorted, and a series may only ever rise or fall."""
    names = paired(inputs)
    first = inputs[names[0]]
    if names == ["y"]:
        steps = np.abs(np.diff(first, prepend=first[0]))
        return inputs | {"y": first[0] + direction * np.cumsum(steps)}
    order = np.argsort(direction * first.reshape(len(first), -1)[:, 0])
    return inputs | {name: inputs[name][order] for name in names}


def sizes(draw: Draw, role: Role, index: int) -> Case:
    least, most = role.fewest_rows, role.most_rows
    ranges = [
        *((least + extra, least + extra) for extra in (0, 1, 0, 2)),
        (most - most // 30, most) if index % 36 < 12 else (1025, 1100),
        (least, 9),
        (61, 130),
        (least + 1, 6),
        (257, 600),
        (least, 9),
        (130, 260),
        (1001, 1100) if index % 36 < 24 else (2049, 2100),
    ]
    rows = ranges[index % len(ranges)]
    if index % 12 == 9 and index % 36 > 12:
        inputs = benign(draw.bold(), role, (380, 420))
        return Case(inputs, f"{width(inputs)} columns" if width(inputs) > 14 else "")
    if index % len(ranges) == 6 and draw.chance(0.6):
        rows = (draw.choice((64, 100, 128, 256, 512, 1000, 1024)) + draw.integer(0, 1),) * 2
    return Case(benign(draw, role, rows))


FAMILIES = {
    "ordinary": Family(ordinary, 200, asks_oracles=True, trusts_oracles=True),
    "sizes": Family(sizes, 36, asks_oracles=True, trusts_oracles=True),
    "conditioning": Family(conditioning, 80, asks_oracles=True),
    "forms": Family(forms, 107),
    "degenerate": Family(degenerate, 120),
    "state": Family(state, 80),
}
