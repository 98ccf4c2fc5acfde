"""Works out the two sides of each comparison on one case, and says whether it holds."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from harness.binding.player import Precision
from harness.checks.claim import as_array, condition, refusal
from harness.checks.comparison import SPREADS, tight
from harness.checks.given import Values
from harness.data.draw import Array
from harness.spec.evaluate import Context, evaluate
from harness.spec.expression import Expression
from harness.spec.operators import require_matching
from harness.spec.statements import IS_TRUE, Comparison, Statement
from harness.spec.values import BadValue


@dataclass(frozen=True)
class Sides:
    statement: Statement
    comparison: Comparison
    values: Values
    left: Array
    right: Array
    margin: Any = 0.0  # signed, so that `left` is compared with `right + margin`

    @property
    def difference(self) -> Array:
        return np.asarray(self.left - self.right - self.margin)

    def allows_rounding(self, precision: Precision) -> bool:
        """`<` is strict, unless the subject declares a precision that may be too coarse for it."""
        symbol = self.comparison.symbol
        return "=" in symbol or (symbol != IS_TRUE and bool(str(precision)))

    def holds(self, precision: Precision, spread: Any = 0.0) -> Any:
        """Item by item. `spread` is how far rounding was seen to move the difference."""
        symbol, left, right = self.comparison.symbol, self.left, self.right + self.margin
        if symbol == IS_TRUE:
            return left == right
        in_order = left < right if "<" in symbol else left > right if ">" in symbol else np.False_
        if in_order.all() or not self.allows_rounding(precision):
            return in_order
        gap = abs(left - right)
        sizes = np.where(np.isfinite(gap), np.maximum(abs(left), abs(right)), 0)
        is_equal = (left == right) | (gap <= tight(sizes, precision) + SPREADS * spread)
        return ~is_equal if symbol == "!=" else in_order | is_equal


def measured(
    statements: Sequence[Statement], rounds: Iterator[tuple[Values, Context]]
) -> list[Sides]:
    every = []
    for values, context in rounds:
        scope = _Scope(values, context)
        every += [
            Sides(statement, comparison, values, *_operands(comparison, scope))
            for statement in statements
            for comparison in statement.comparisons
        ]
    return every


class _Scope:
    """Works out each operand once, though `a < b < c` and `close` compare it twice."""

    def __init__(self, values: Values, context: Context) -> None:
        self._values, self._context = values, context
        self._known: dict[ast.expr, Any] = {}

    def value(self, operand: Expression) -> Any:
        if operand.tree not in self._known:
            self._known[operand.tree] = evaluate(operand, self._values, self._context)
        return self._known[operand.tree]

    def numbers(self, operand: Expression) -> Any:
        array = as_array(operand, self.value(operand))
        if np.isnan(array).any():
            message = f"{ast.unparse(operand.tree)} holds NaN, which no comparison can judge."
            raise refusal(operand, message)
        return array


def _operands(comparison: Comparison, scope: _Scope) -> tuple[Any, ...]:
    if comparison.symbol == IS_TRUE:
        return condition(comparison.left, scope.value(comparison.left)).astype(float), np.array(1.0)
    left = scope.numbers(comparison.left)
    if comparison.right is None:
        if left.ndim == 0 or len(left) < 2:
            raise refusal(comparison.left, "this must be a list of at least two values.")
        return left[:-1], left[1:]
    right = scope.numbers(comparison.right)
    margin = scope.numbers(comparison.margin) if comparison.margin else np.array(0.0)
    try:
        for first, second in ((left, right), (left, margin), (right, margin)):
            require_matching(first, second)
    except BadValue as error:
        raise refusal(comparison.left, str(error)) from None
    if comparison.margin and not np.isfinite(margin).all():
        raise refusal(comparison.margin, "with an infinite margin, nothing could fail.")
    return left, right, margin if comparison.symbol == "<=" else -margin
