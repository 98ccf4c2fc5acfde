"""One generated input for a role, and what the families share to make it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from harness.data.draw import Draw
from harness.roles import Inputs, Role

ORDINARY_ROWS = (10, 60)


@dataclass(frozen=True)
class Case:
    inputs: Inputs
    label: str = ""  # what is special about it
    # Python that turns the float arrays into the form that the subject gets.
    prepare: tuple[str, ...] = ()
    is_single: bool = False  # float32 input
    has_columns: bool = False  # flat data goes in as columns, so it may come out as columns
    may_refuse: bool = False
    has_hard_numbers: bool = False  # as well as a form
    scenario: str = ""  # of the state family


# Changes benign inputs into a harder case, or gives None if it does not apply to them.
Variant = Callable[[Draw, Role, Inputs], Case | None]


def benign(draw: Draw, role: Role, rows: tuple[int, int] = ORDINARY_ROWS) -> Inputs:
    assert role.sample
    return role.sample(draw, draw.integer(*rows))


def in_turn(
    variants: Sequence[Variant], draw: Draw, role: Role, rows: tuple[int, int], index: int
) -> Case:
    """Takes the variants in turn, so that even a short run meets each of them.

    Every fourth round is long, since code often has another path for large input.
    """
    rounds, turn = divmod(index, len(variants))
    is_long = rounds % 4 == 2
    inputs = benign(draw.bold(), role, role.many_rows) if is_long else benign(draw, role, rows)
    variant = variants[turn]
    while (case := variant(draw, role, dict(inputs))) is None:
        variant = variants[int(draw.rng.integers(len(variants)))]
    return case


def arrays(inputs: Inputs, unit: str = "") -> list[str]:
    """The names of the float arrays, or of those in the unit "x" or "y"."""
    return [
        name
        for name, value in inputs.items()
        if isinstance(value, np.ndarray)
        and value.dtype.kind == "f"
        and name.lower().startswith(unit)
    ]


def paired(inputs: Inputs) -> list[str]:
    """The arrays that hold one entry for each row of the data."""
    return [
        name
        for name, value in inputs.items()
        if isinstance(value, np.ndarray) and name not in ("X_new", "y_train")
    ]


def width(inputs: Inputs) -> int:
    return int(inputs["X"].shape[1]) if "X" in inputs else 1
