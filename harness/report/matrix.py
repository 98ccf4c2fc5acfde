"""The table of roles against case families."""

from collections import defaultdict
from dataclasses import dataclass

from harness.result import FAMILIES, Result, Run

BEHAVIOUR = "behaviour"
_WORST_FIRST = ("fail", "error", "undecided", "waived", "pass", "skipped")


@dataclass(frozen=True)
class Matrix:
    """Each cell is the worst result of a role in a column, or None where no spec ran."""

    columns: tuple[str, ...]
    rows: dict[str, tuple[Result | None, ...]]


def matrix(run: Run) -> Matrix:
    cells: dict[tuple[str, str], list[Result]] = defaultdict(list)
    for result in run.results:
        # A spec that fails through another role says nothing about this one.
        for role in (result.verdict != "pass" and result.blame) or result.roles:
            cells[role, result.family or BEHAVIOUR].append(result)

    # Behaviour specs also name roles that a reference played; those get no row.
    roles = dict.fromkeys(role for role, column in cells if column != BEHAVIOUR)
    columns = tuple(
        column
        for column in (*FAMILIES, BEHAVIOUR)
        if any((role, column) in cells for role in roles)
    )
    rows = {role: tuple(_worst(cells[role, column]) for column in columns) for role in roles}
    return Matrix(columns, rows)


def _worst(results: list[Result]) -> Result | None:
    return min(results, key=lambda result: _WORST_FIRST.index(result.verdict), default=None)
