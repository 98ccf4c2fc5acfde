"""Claims that hold on every case: `always`."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from harness.binding.player import Precision
from harness.checks.claim import Claim, Values, as_array, condition, refusal
from harness.checks.comparison import SPREADS, growing_spreads, tight
from harness.checks.search import Failure, Tally
from harness.checks.show import show
from harness.data.draw import Array
from harness.data.families import Case
from harness.errors import HarnessError
from harness.spec.evaluate import Context, evaluate, require_matching
from harness.spec.model import Always
from harness.spec.statements import Comparison, Statement
from harness.spec.values import BadValue


@dataclass(frozen=True)
class Sides:
    """A comparison's operands on one case. `right` includes the margin, if there is one."""

    statement: Statement
    comparison: Comparison
    left: Array
    right: Array
    values: Values

    def holds(self, precision: Precision, spread: Any = 0.0) -> Any:
        """Item by item. Equality, and so `<=`, allows for rounding; `<` does not."""
        symbol, left, right = self.comparison.symbol, self.left, self.right
        if symbol == "is true":
            return left == right
        in_order = left < right if "<" in symbol else left > right if ">" in symbol else np.False_
        # A subject that declares a coarse precision may not resolve a strict difference.
        if in_order.all() or (symbol in "<>" and not str(precision)):
            return in_order
        sizes = np.where(np.isfinite(left - right), np.maximum(abs(left), abs(right)), 0)
        is_equal = (left == right) | (
            abs(left - right) <= tight(sizes, precision) + SPREADS * spread
        )
        return ~is_equal if symbol == "!=" else in_order | is_equal


def measured(
    statements: Sequence[Statement], rounds: Iterator[tuple[Values, Context]]
) -> list[Sides]:
    return [
        Sides(statement, comparison, *_operands(comparison, values, context), values)
        for values, context in rounds
        for statement in statements
        for comparison in statement.comparisons
    ]


def _operands(comparison: Comparison, values: Values, context: Context) -> tuple[Array, Array]:
    value = evaluate(comparison.left, values, context)
    if comparison.symbol == "is true":
        return condition(comparison.left, value).astype(float), np.array(1.0)
    left = as_array(comparison.left, value)
    if comparison.right is None:
        if left.ndim == 0 or len(left) < 2:
            raise refusal(comparison.left, "this must be a list of at least two values.")
        left, right = left[:-1], left[1:]
    else:
        right = as_array(comparison.right, evaluate(comparison.right, values, context))
    try:
        require_matching(left, right)
        if comparison.margin:
            margin = as_array(comparison.margin, evaluate(comparison.margin, values, context))
            require_matching(left, margin)
            right = right + margin if comparison.symbol == "<=" else right - margin
    except BadValue as error:
        raise refusal(comparison.left, str(error)) from None
    for side, operand in ((comparison.left, left), (comparison.right or comparison.left, right)):
        if np.isnan(operand).any():
            raise refusal(
                side, f"{ast.unparse(side.tree)} holds NaN, which no comparison can judge."
            )
    return left, right


class PropertyClaim(Claim):
    def decide(self, case: Case, tally: Tally) -> Failure | None:
        check = self.spec.check
        assert isinstance(check, Always)
        every = measured(check.statements, self.rounds(case))
        tally.judged += 1
        tally.observe(every[0].values)
        doubtful = {
            n: sides for n, sides in enumerate(every) if not sides.holds(self.precision).all()
        }
        reruns = self._spreads(check, case, every) if doubtful else iter(())
        while doubtful and (spreads := next(reruns, None)) is not None:
            doubtful = {
                n: sides
                for n, sides in doubtful.items()
                if not sides.holds(self.precision, spreads.get(n, 0.0)).all()
            }
        if not doubtful:
            return None
        sides = next(iter(doubtful.values()))
        text = sides.statement.expression.text
        return Failure(
            f"This is false: {text}",
            ("false", text),
            partial(self.counterexample, case, self._operand_texts(sides)),
        )

    def _spreads(self, check: Always, case: Case, every: list[Sides]) -> Iterator[dict[int, Any]]:
        """How far rounding moves each difference, where the referee's has the same shape."""
        referee = self.played_by(self.referees())

        def differences() -> dict[int, Any]:
            again = measured(check.statements, referee.rounds(case, self.precisions))
            return {n: np.asarray(sides.left - sides.right) for n, sides in enumerate(again)}

        try:
            usual = differences()
        except HarnessError:
            return
        shapes = {n: np.shape(sides.left - sides.right) for n, sides in enumerate(every)}
        usual = {n: value for n, value in usual.items() if value.shape == shapes.get(n)}
        for spreads in growing_spreads(differences, usual, self.precision):
            yield {n: np.where(np.isfinite(spread), spread, 0) for n, spread in spreads.items()}

    def _operand_texts(self, sides: Sides) -> tuple[tuple[str, str], ...]:
        comparison, values = sides.comparison, sides.values
        shown = {step.name: values[step.name] for step in self.spec.steps if step.is_loop}
        if comparison.right is None and comparison.symbol != "is true":
            shown[ast.unparse(comparison.left.tree)] = np.concatenate(
                [sides.left, sides.right[-1:]]
            )
        elif comparison.right is None:
            shown |= {name: values[name] for name in sorted(comparison.left.names & values.keys())}
        else:
            shown[ast.unparse(comparison.left.tree)] = sides.left
            if comparison.right.names or any(
                isinstance(n, ast.Call) for n in ast.walk(comparison.right.tree)
            ):
                margin = " with its margin" * bool(comparison.margin)
                shown[ast.unparse(comparison.right.tree) + margin] = sides.right
        return tuple((name, show(value)) for name, value in shown.items())
