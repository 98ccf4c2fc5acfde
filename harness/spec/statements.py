"""Rewrites a statement as plain comparisons, so that every kind of claim judges the same thing."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal, InvalidOperation
from functools import lru_cache
from itertools import pairwise

from harness.errors import Mistake
from harness.spec.expression import Expression
from harness.spec.vocabulary import FUNCTIONS

SYMBOLS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
IS_TRUE = "is true"
_MIRRORED = str.maketrans("<>", "><")
_STEPS = {"increasing": "<", "decreasing": ">", "never_rises": ">=", "never_falls": "<="}


@dataclass(frozen=True)
class Comparison:
    """`left symbol right`. With no right side, each item of `left` is compared with the next."""

    left: Expression
    symbol: str  # or IS_TRUE
    right: Expression | None = None
    margin: Expression | None = None  # `right` moves by this much, in the comparison's favour


@dataclass(frozen=True)
class Statement:
    expression: Expression
    comparisons: tuple[Comparison, ...]


def as_statement(expression: Expression, mistakes: list[Mistake]) -> Statement:
    """`expression` has passed the checker."""
    return Statement(expression, tuple(_comparisons(expression, expression.tree, mistakes)))


@lru_cache(maxsize=4096)
def is_fixed(operand: Expression) -> bool:
    """Whether it is made of typed numbers alone."""
    return not any(isinstance(node, ast.Name) for node in ast.walk(operand.tree))


def _comparisons(
    whole: Expression, node: ast.expr, mistakes: list[Mistake]
) -> Iterator[Comparison]:
    def part(tree: ast.expr) -> Expression:
        return replace(whole, tree=tree)

    match node:
        case ast.BoolOp(op=ast.And()):
            for child in node.values:
                yield from _comparisons(whole, child, mistakes)
        case ast.Compare() if all(type(operator) in SYMBOLS for operator in node.ops):
            pairs = pairwise([node.left, *node.comparators])
            for operator, (left, right) in zip(node.ops, pairs, strict=True):
                if ast.dump(left) == ast.dump(right) and not _calls_something(left):
                    mistakes.append(whole.mistake(node, "this compares a value with itself."))
                symbol = SYMBOLS[type(operator)]
                if is_fixed(part(left)):  # so that reports speak of the value, not of its bound
                    yield Comparison(part(right), symbol.translate(_MIRRORED), part(left))
                else:
                    yield Comparison(part(left), symbol, part(right))
        case ast.Call(func=ast.Name(id=name)) if name in (*_STEPS, "close", "rounds_to"):
            keywords = {str(keyword.arg): keyword.value for keyword in node.keywords}
            value, *rest = FUNCTIONS[name].signature.bind(*node.args, **keywords).args
            if name in _STEPS:
                yield Comparison(part(value), _STEPS[name])
                return
            margin = rest[1] if name == "close" else _half_units(whole, rest[0], mistakes)
            for symbol in (">=", "<="):
                yield Comparison(part(value), symbol, part(rest[0]), part(margin))
        case _:
            yield Comparison(part(node), IS_TRUE)


def _calls_something(node: ast.expr) -> bool:
    return any(isinstance(child, ast.Call) for child in ast.walk(node))


def _half_units(whole: Expression, figure: ast.expr, mistakes: list[Mistake]) -> ast.expr:
    if isinstance(figure, ast.List):
        return ast.List([_half_units(whole, item, mistakes) for item in figure.elts], ast.Load())
    try:
        exponent = int(
            Decimal(ast.get_source_segment(whole.text, figure) or "").as_tuple().exponent
        )
        return ast.Constant(0.5 * 10.0**exponent)
    except (InvalidOperation, ValueError, OverflowError):
        mistakes.append(whole.mistake(figure, "this must be a number, typed as it was published."))
        return ast.Constant(0)
