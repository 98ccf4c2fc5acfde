"""What a statistical claim asks of its draws: one quantity at a time, and the bounds on it."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from harness.binding.player import Precision
from harness.checks.comparison import tight
from harness.checks.sequential import Test
from harness.checks.sides import Sides
from harness.result import Evidence, Verdict
from harness.spec.expression import Expression
from harness.spec.model import Spec
from harness.spec.statements import is_fixed

TIE = 1e-12  # relative


@dataclass
class Question:
    statement: str
    quantity: str
    tests: list[Test] = field(default_factory=list)  # one for each bound

    @property
    def verdict(self) -> Verdict:
        verdicts = {test.verdict for test in self.tests}
        return "fail" if "fail" in verdicts else "pass" if verdicts == {"pass"} else "undecided"

    @property
    def evidence(self) -> Evidence:
        first = self.tests[0]
        return Evidence(
            self.statement,
            self.quantity,
            " and ".join(f"{test.symbol} {test.bound:.6g}" for test in self.tests),
            *first.interval,
            draws=len(first.values),
            exact=first.of != "mean",
            verdict=self.verdict,
        )


def observations(sides: Sides, precision: Precision) -> list[float]:
    """One draw of each quantity. What the spec does not fix moves to the left of the comparison."""
    limit, bound = sides.right + sides.margin, _bound(sides)
    favour = -1 if "<" in sides.comparison.symbol else 1
    values = sides.left - np.where(limit == bound, 0, limit - bound)
    # Rounding must not decide a comparison between equals.
    is_tie = np.isfinite(limit) & (abs(sides.left - limit) <= TIE * abs(limit))
    values = np.where(is_tie, bound, values)
    if str(precision):  # a declared precision counts in the subject's favour
        values = values + tight(sides.left, precision) * favour
    return list(values.ravel().tolist())


def quantities(sides: Sides, spec: Spec) -> Iterator[tuple[str, float]]:
    """The name and the bound of each of the observations."""
    comparison, shape = sides.comparison, sides.difference.shape
    bounds = np.broadcast_to(_bound(sides), shape)
    left, right, margin = comparison.left, comparison.right, comparison.margin
    swept = {step.name for step in (*spec.given, *spec.steps) if step.is_swept}

    def item(place: tuple[int, ...]) -> str:
        if spec.sweep and len(place) == 1 and _text(left) in swept:
            return f" at {spec.sweep.name} = {sides.values[spec.sweep.name][place[0]]}"
        return f" at {list(place)}"

    for place in np.ndindex(shape):
        if right is None:
            name = f"{_text(left)}{item(place)} − {_text(left)}{item((place[0] + 1, *place[1:]))}"
        else:
            name = _text(left) if is_fixed(right) else f"{_text(left)} − {_text(right)}"
            if margin and not is_fixed(margin):
                name += f" {'−' if '<' in comparison.symbol else '+'} {_text(margin)}"
            name += item(place) * (bounds.size > 1)
        yield name, float(bounds[place])


def _bound(sides: Sides) -> Any:
    """The part of the right side that is the same on every draw."""
    right, margin = sides.comparison.right, sides.comparison.margin
    fixed_right = sides.right if right and is_fixed(right) else 0.0
    return fixed_right + (sides.margin if margin and is_fixed(margin) else 0.0)


def _text(operand: Expression) -> str:
    text = ast.unparse(operand.tree)
    return f"({text})" if isinstance(operand.tree, ast.BinOp | ast.IfExp) else text
