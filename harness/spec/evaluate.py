"""Evaluates a checked expression. It walks the tree, so only what is written here can happen."""

import ast
import dataclasses
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from harness.binding.guard import as_numbers, guard
from harness.data import published
from harness.data.draw import Draw
from harness.errors import FileMistakes, NotChecked, SubjectError, suggestion
from harness.spec import limits
from harness.spec.expression import Expression
from harness.spec.role_calls import RoleCalls
from harness.spec.values import BadValue, Record, gathered, kind_of, numbers, require_room
from harness.spec.vocabulary import CONSTANTS, FUNCTIONS

COMPARISONS: dict[type[ast.AST], Any] = {
    ast.Eq: np.equal,
    ast.NotEq: np.not_equal,
    ast.Lt: np.less,
    ast.LtE: np.less_equal,
    ast.Gt: np.greater,
    ast.GtE: np.greater_equal,
}
_ARITHMETIC: dict[type[ast.AST], Any] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.FloorDiv: np.floor_divide,
    ast.Mod: np.mod,
    ast.Pow: np.power,
}


@dataclass
class Context:
    """What one case's expressions share: who answers for the roles, and a budget."""

    call_role: RoleCalls | None = None
    draw: Draw | None = None
    folder: Path | None = None
    generators: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    steps: int = 0
    size: int = 0

    def take_step(self, count: int = 1) -> None:
        self.steps += count
        if self.steps > limits.STEPS:
            raise BadValue(f"one case takes more than {limits.STEPS:,} rounds.")


def evaluate(expression: Expression, values: Mapping[str, Any], context: Context) -> Any:
    return _Walk(expression, context).value(expression.tree, values)


def items_of(value: Any) -> Any:
    if isinstance(value, tuple) or (isinstance(value, np.ndarray) and value.ndim):
        return value
    raise BadValue(f"a list is needed here, but this is {kind_of(value)}.")


def require_matching(left: Any, right: Any, *, by_column: bool = False) -> None:
    """NumPy would stretch a column against a row, and hide the mistake."""
    short, long = sorted((left.shape, right.shape), key=len)
    if short != long and short and not (by_column and short == long[1:]):
        raise BadValue(f"the shapes {left.shape} and {right.shape} do not match.")


class _Walk:
    def __init__(self, expression: Expression, context: Context) -> None:
        self._expression, self._context = expression, context

    def value(self, node: Any, values: Mapping[str, Any]) -> Any:
        try:
            result = getattr(self, f"_{type(node).__name__}")(node, values)
            if type(result) is np.ndarray:
                self._context.size += result.size * (result.base is None)
                if self._context.size > limits.CASE_SIZE:
                    raise BadValue(f"one case makes more than {limits.CASE_SIZE:,} numbers.")
                return result if result.ndim else result.item()
        except (BadValue, ArithmeticError, LookupError, TypeError, ValueError) as error:
            message = f"{str(error).rstrip('.')}."
            raise FileMistakes([self._expression.mistake(node, message)]) from None
        return result

    def _Constant(self, node: ast.Constant, values: Any) -> Any:
        is_huge = isinstance(node.value, int) and node.value > 2**53
        return float(node.value) if is_huge else node.value  # type: ignore[arg-type]

    def _Name(self, node: ast.Name, values: Any) -> Any:
        if node.id in values:
            return values[node.id]
        if node.id in CONSTANTS:
            return CONSTANTS[node.id]
        assert self._context.call_role
        return self._context.call_role(node.id, [], {})

    def _List(self, node: ast.List | ast.Tuple, values: Any) -> Any:
        return gathered([self.value(item, values) for item in node.elts])

    _Tuple = _List

    def _ListComp(self, node: Any, values: Any) -> Any:
        loop, items = node.generators[0], []
        for item in items_of(self.value(loop.iter, values)):
            self._context.take_step()
            inner = {**values, loop.target.id: item}
            if all(numbers(self.value(test, inner)).all() for test in loop.ifs):
                items.append(self.value(node.elt, inner))
        return gathered(items)

    def _IfExp(self, node: ast.IfExp, values: Any) -> Any:
        return self.value(
            node.body if numbers(self.value(node.test, values)) else node.orelse, values
        )

    def _UnaryOp(self, node: ast.UnaryOp, values: Any) -> Any:
        operand = numbers(self.value(node.operand, values))
        if isinstance(node.op, ast.Not):
            return operand == 0
        return -operand if isinstance(node.op, ast.USub) else operand

    def _BinOp(self, node: ast.BinOp, values: Any) -> Any:
        left, right = (
            numbers(self.value(node.left, values)),
            numbers(self.value(node.right, values)),
        )
        if isinstance(node.op, ast.MatMult):
            require_room(*left.shape[:-1], *right.shape[1:])
            return left @ right
        require_matching(left, right, by_column=True)
        return _ARITHMETIC[type(node.op)](left, right)

    def _BoolOp(self, node: ast.BoolOp, values: Any) -> Any:
        combine: Any = np.logical_and if isinstance(node.op, ast.And) else np.logical_or
        result, *others = (numbers(self.value(item, values)) for item in node.values)
        for other in others:
            require_matching(result, other)
            result = combine(result, other)
        return result

    def _Compare(self, node: ast.Compare, values: Any) -> Any:
        operands = [self.value(item, values) for item in (node.left, *node.comparators)]
        result: Any = np.True_
        for operator, left, right in zip(node.ops, operands, operands[1:], strict=False):
            holds = _compared(operator, left, right)
            require_matching(result, holds)
            result = result & holds
        return result

    def _Attribute(self, node: ast.Attribute, values: Any) -> Any:
        return self._field(self.value(node.value, values), node.attr, [])

    def _field(self, owner: Any, name: str, arguments: list[Any]) -> Any:
        if isinstance(owner, tuple):
            return gathered([self._field(item, name, arguments) for item in owner])
        if not isinstance(owner, Record):
            raise BadValue(f"{kind_of(owner)} has no field {name!r}.")
        if name in owner.lazy:
            return owner.lazy[name](*arguments)
        if name not in owner.fields:
            raise BadValue(f"there is no field {name!r} here.{suggestion(name, owner.fields)}")
        return owner.fields[name]

    def _Subscript(self, node: ast.Subscript, values: Any) -> Any:
        owner = items_of(self.value(node.value, values))
        parts = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        index: Any = tuple(self._index(part, values) for part in parts)
        if isinstance(owner, tuple):
            return owner[index[0] if len(index) == 1 else index]
        picks = [i.size for i in index if isinstance(i, np.ndarray) and i.dtype != bool]
        if picks:
            axis = next(n for n, i in enumerate(index) if isinstance(i, np.ndarray))
            require_room(*picks, owner.size / max(owner.shape[axis], 1))
        return owner[index]

    def _index(self, node: Any, values: Any) -> Any:
        if isinstance(node, ast.Slice):
            ends = (node.lower, node.upper, node.step)
            return slice(*(end and self._index(end, values) for end in ends))
        index = self.value(node, values)
        if isinstance(index, np.ndarray) and index.dtype == bool:
            return index
        if (numbers(index) % 1 != 0).any():
            raise BadValue("a position must be a whole number.")
        return index.astype(np.intp) if isinstance(index, np.ndarray) else int(index)

    def _Call(self, node: Any, values: Any) -> Any:
        context = self._context
        data = [self.value(argument, values) for argument in node.args]
        options = {keyword.arg: self.value(keyword.value, values) for keyword in node.keywords}
        if isinstance(node.func, ast.Attribute):
            return self._field(self.value(node.func.value, values), node.func.attr, data)
        name = node.func.id
        if name in context.generators:
            return self._own_generator(name, data, options)
        if name not in FUNCTIONS:
            assert context.call_role
            return context.call_role(name, data, options)
        function = FUNCTIONS[name]
        data, options = function.converted(data, options)
        if function.supplied == "folder" and context.folder is None:
            source = published.SOURCES[name.partition("_")[0]]
            raise NotChecked(f"published results, as no --data folder was named. {source}")
        if function.supplied:
            data = [getattr(context, function.supplied), *data]
        result = function.call(*data, **options)
        return _as_record(result) if function.fields else result

    def _own_generator(self, name: str, data: list[Any], options: dict[str, Any]) -> Any:
        assert self._context.draw
        try:
            with guard(name, options):
                made = self._context.generators[name](self._context.draw.rng, *data, **options)
                if hasattr(made, "keys") and getattr(made, "ndim", 2) == 2:
                    return Record({str(key): as_numbers(made[key]) for key in made})
                return as_numbers(made)
        except SubjectError as error:
            raise BadValue(f"the generator {error}") from None


def _compared(operator: ast.cmpop, left: Any, right: Any) -> Any:
    if isinstance(operator, ast.In | ast.NotIn):
        return np.isin(numbers(left), numbers(right), invert=isinstance(operator, ast.NotIn))
    if isinstance(left, str) and isinstance(right, str):
        return COMPARISONS[type(operator)](left, right)
    left, right = numbers(left), numbers(right)
    require_matching(left, right)
    return COMPARISONS[type(operator)](left, right)


def _as_record(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_as_record, value))
    if dataclasses.is_dataclass(value):
        return Record({f.name: getattr(value, f.name) for f in dataclasses.fields(value)})
    return Record(value)
