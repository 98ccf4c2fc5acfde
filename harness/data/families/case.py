"""One generated input for a role, and what the families share to make it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from harness.data.draw import Draw
from harness.roles import Inputs, Role

ORDINARY_ROWS = (10, 60)
_BOLD_ROWS = (130, 160)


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


def long_rows(role: Role) -> tuple[int, int]:
    """Past the usual thresholds of fast paths, but well short of the most that the role gets."""
    return (2050, 2100) if role.most_rows > 4000 else (1030, 1100)


def in_turn(
    variants: Sequence[Variant],
    on_long_data: Sequence[Variant],
    draw: Draw,
    role: Role,
    rows: tuple[int, int],
    index: int,
) -> Case:
    """Takes the variants in turn, so that even a short run meets each of them.

    Code often has another path for large input. So each variant also meets long windows and
    horizons, and the most telling ones meet long data.
    """
    short = [(variant, rows) for variant in variants]
    long = [(variant, long_rows(role)) for variant in on_long_data]
    turns = [*short, *short, *long, *((variant, _BOLD_ROWS) for variant in variants), *short]
    variant, rows = turns[index % len(turns)]
    inputs = benign(draw.bold() if rows == _BOLD_ROWS else draw, role, rows)
    others = on_long_data if rows == long_rows(role) else variants
    while (case := variant(draw, role, dict(inputs))) is None:
        variant = others[int(draw.rng.integers(len(others)))]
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
    return int(inputs["X"].shape[1]) if np.ndim(inputs.get("X", 0)) == 2 else 1
