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
from harness.roles import ROLES
from harness.spec.budget import Budget, OverLimit, require_modest
from harness.spec.expression import Expression
from harness.spec.operators import combined, compared, picked, require_matching
from harness.spec.role_calls import RoleCalls
from harness.spec.values import (
    BadValue,
    Record,
    TooLarge,
    gathered,
    kind_of,
    numbers,
    require_dimensions,
)
from harness.spec.vocabulary import CONSTANTS, FUNCTIONS

__all__ = ["Context", "evaluate", "items_of", "require_matching"]


@dataclass
class Context(Budget):
    """What one case's expressions share: who answers for the roles, and a budget."""

    call_role: RoleCalls | None = None
    draw: Draw | None = None
    folder: Path | None = None
    generators: Mapping[str, Callable[..., Any]] = field(default_factory=dict)


def evaluate(expression: Expression, values: Mapping[str, Any], context: Context) -> Any:
    return _Walk(expression, context).value(expression.tree, values)


def items_of(value: Any) -> Any:
    if isinstance(value, tuple) or (isinstance(value, np.ndarray) and value.ndim):
        return value
    raise BadValue(f"a list is needed here, but this is {kind_of(value)}.")


class _Walk:
    def __init__(self, expression: Expression, context: Context) -> None:
        self._expression, self._context = expression, context

    def value(self, node: Any, values: Mapping[str, Any], *, is_read: bool = True) -> Any:
        try:
            self._context.operate()
            result = getattr(self, f"_{type(node).__name__}")(node, values)
            if type(result) is np.ndarray:
                require_dimensions(result.ndim)
                self._context.handle(result.size * is_read)
                return result if result.ndim else result.item()
        except (BadValue, ArithmeticError, LookupError, TypeError, ValueError) as error:
            mistake = self._expression.mistake(node, f"{str(error).rstrip('.')}.")
            is_limit = isinstance(error, TooLarge)
            raise (OverLimit(mistake) if is_limit else FileMistakes([mistake])) from None
        return result

    def _Constant(self, node: ast.Constant, values: Any) -> Any:
        is_huge = isinstance(node.value, int) and node.value > 2**53
        return float(node.value) if is_huge else node.value  # type: ignore[arg-type]

    def _Name(self, node: ast.Name, values: Any) -> Any:
        if node.id in values:
            return values[node.id]
        if node.id in CONSTANTS:
            return CONSTANTS[node.id]
        return self._role(node.id, [], {})

    def _List(self, node: ast.List | ast.Tuple, values: Any) -> Any:
        return gathered([self.value(item, values) for item in node.elts])

    _Tuple = _List

    def _ListComp(self, node: Any, values: Any) -> Any:
        loop, items = node.generators[0], []
        rounds, inner = items_of(self.value(loop.iter, values)), dict(values)
        self._context.take_step(len(rounds))
        for inner[loop.target.id] in rounds:
            if all(numbers(self.value(test, inner)).all() for test in loop.ifs):
                items.append(self.value(node.elt, inner))
        return gathered(items)

    def _IfExp(self, node: ast.IfExp, values: Any) -> Any:
        condition = numbers(self.value(node.test, values))
        if condition.ndim:
            raise BadValue("`if` needs one truth. For an array, write where(condition, a, b).")
        return self.value(node.body if condition else node.orelse, values)

    def _UnaryOp(self, node: ast.UnaryOp, values: Any) -> Any:
        operand = numbers(self.value(node.operand, values))
        if isinstance(node.op, ast.Not):
            return operand == 0
        return -operand if isinstance(node.op, ast.USub) else operand

    def _BinOp(self, node: ast.BinOp, values: Any) -> Any:
        return combined(node.op, self.value(node.left, values), self.value(node.right, values))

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
            holds = compared(operator, left, right)
            require_matching(result, holds)
            result = result & holds
        return result

    def _Attribute(self, node: ast.Attribute, values: Any) -> Any:
        return self._field(self.value(node.value, values), node.attr, [])

    def _field(self, owner: Any, name: str, arguments: list[Any]) -> Any:
        if isinstance(owner, tuple):
            self._context.operate(len(owner))
            return gathered([self._field(item, name, arguments) for item in owner])
        if not isinstance(owner, Record):
            raise BadValue(f"{kind_of(owner)} has no field {name!r}.")
        if name in owner.lazy:
            self._context.count_role_call()
            self._context.handle_all(answer := owner.lazy[name](*arguments))
            return answer
        if name not in owner.fields:
            raise BadValue(f"there is no field {name!r} here.{suggestion(name, owner.fields)}")
        return owner.fields[name]

    def _Subscript(self, node: ast.Subscript, values: Any) -> Any:
        is_stored = isinstance(node.value, ast.Name | ast.Attribute)
        owner = items_of(self.value(node.value, values, is_read=not is_stored))
        parts = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        index: Any = tuple(self._index(part, values) for part in parts)
        return picked(owner, index)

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
        context.foresee_callbacks(data)
        if (name := node.func.id) in context.generators:
            result = self._own_generator(name, data, options)
        elif name in FUNCTIONS:
            result = self._function(name, data, options)
        else:
            result = self._role(name, data, options)
        if not isinstance(result, np.ndarray):
            context.handle_all(result)
        return result

    def _role(self, name: str, data: list[Any], options: dict[str, Any]) -> Any:
        assert self._context.call_role
        if data:
            self._context.count_role_call()
        if data and name in ROLES:
            require_modest(ROLES[name], data, options)
        return self._context.call_role(name, data, options)

    def _function(self, name: str, data: list[Any], options: dict[str, Any]) -> Any:
        context, function = self._context, FUNCTIONS[name]
        data, options = function.converted(data, options)
        if function.supplied == "folder" and context.folder is None:
            source = published.SOURCES[name.partition("_")[0]]
            raise NotChecked(f"published results, as no --data folder was named. {source}")
        if function.supplied == "call_role" and context.call_role is None:
            raise BadValue(f"{name} calls a role, so it belongs under 'let'.")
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


def _as_record(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_as_record, value))
    if dataclasses.is_dataclass(value):
        return Record({f.name: getattr(value, f.name) for f in dataclasses.fields(value)})
    return Record(value)
