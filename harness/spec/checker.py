"""Checks an expression against the closed vocabulary. Nothing is run here."""

import ast
import inspect
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from harness.errors import Mistake, suggestion
from harness.roles import Role
from harness.spec.document import stop_if_many
from harness.spec.expression import Expression, describe_call
from harness.spec.role_calls import fields_of, problem_with_call
from harness.spec.vocabulary import CONSTANTS, FUNCTIONS, METHODS, Group

Fields = tuple[str, ...] | None  # what a dot may reach, or None if that is not known

_OPERATORS = (
    *(ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow, ast.MatMult),
    *(ast.USub, ast.UAdd, ast.Not, ast.And, ast.Or),
    *(ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.In, ast.NotIn),
)
_PLAIN = (
    ast.BinOp,
    ast.UnaryOp,
    ast.BoolOp,
    ast.Compare,
    ast.IfExp,
    ast.List,
    ast.Tuple,
    ast.Slice,
)
_INSTEAD: dict[type, str] = {
    ast.BitXor: " Write ** for a power.",
    ast.BitAnd: " Write `and`.",
    ast.BitOr: " Write `or`.",
    ast.Invert: " Write `not`.",
}
_MISPLACED = {
    "generator": "draws random data, so it belongs under 'given'.",
    "statement": "must be a whole statement, under 'always', 'on_average' or their like.",
    "mark": "must be a whole entry under 'plot'.",
}


@dataclass
class Checker:
    """Gathers the mistakes of one file's expressions, and what they use."""

    roles: Mapping[str, Role]
    own_generators: Iterable[str]
    mistakes: list[Mistake]
    names: dict[str, Fields] = field(default_factory=dict)
    used_roles: dict[str, None] = field(default_factory=dict)
    used_fields: set[str] = field(default_factory=set)
    is_random: bool = False

    def check(self, expression: Expression, allowing: Group | None = None) -> Fields:
        """Generators may stand anywhere in an expression; statements and marks only at its top."""
        self._expression, self._allowing = expression, allowing
        if allowing == "mark" and not _is_mark(expression.tree):
            self._refuse(expression.tree, "write points(x, y), curve(x, y) or folds(splits).")
        return self._visit(expression.tree, is_top=True)

    def _refuse(self, node: ast.AST, message: str) -> None:
        self.mistakes.append(self._expression.mistake(node, message))
        stop_if_many(self.mistakes)

    def _visit(self, node: ast.AST, is_top: bool = False) -> Fields:
        match node:
            case ast.Constant(value=int() | float() as number) if abs(number) > 1e308:
                self._refuse(node, "this number is too large.")
            case ast.Constant(value=int() | float() | str() | None):
                return ()
            case ast.Name():
                return self._name(node)
            case ast.Attribute():
                self._attribute(node, is_called=False)
            case ast.Call():
                return self._call(node, is_top)
            case ast.Subscript():
                self._visit(node.slice)
                return self._visit(node.value)
            case ast.ListComp(
                generators=[ast.comprehension(ast.Name() as item, is_async=0) as loop]
            ):
                outer = dict(self.names)
                self.names[item.id] = self._visit(loop.iter)
                for part in (*loop.ifs, node.elt):
                    self._visit(part)
                self.names = outer
            case _ if isinstance(node, _PLAIN):
                is_top &= isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And)
                for child in ast.iter_child_nodes(node):
                    if isinstance(child, ast.expr):
                        self._visit(child, is_top)
                    elif not isinstance(child, (*_OPERATORS, ast.Load)):
                        hint = _INSTEAD.get(type(child), "")
                        self._refuse(node, f"this operator is not part of the language.{hint}")
            case _:
                hint = " Write one `for`, with one name." * isinstance(node, ast.ListComp)
                self._refuse(node, f"this is not part of the spec language.{hint}")
        return None

    def _name(self, node: ast.Name) -> Fields:
        if node.id in self.names:
            return self.names[node.id]
        if node.id in self.roles:
            self._use_role(node, node.id)
        elif node.id in FUNCTIONS or node.id in self.own_generators:
            self._refuse(node, f"{node.id!r} is a function. Call it, as in {node.id}(...).")
        elif node.id not in CONSTANTS:
            self._unknown(node)
        return None

    def _unknown(self, node: ast.Name) -> None:
        known = [*self.names, *self.roles, *FUNCTIONS, *CONSTANTS, *self.own_generators]
        self._refuse(node, f"unknown name {node.id!r}.{suggestion(node.id, known)}")

    def _use_role(self, node: ast.AST, name: str) -> None:
        if self._allowing == "generator":
            self._refuse(node, f"{name!r} is a role, so it belongs under 'let', not 'given'.")
        self.used_roles[name] = None

    def _attribute(self, node: ast.Attribute, is_called: bool) -> None:
        self.used_fields.add(node.attr)
        fields = self._visit(node.value)
        if fields is None:
            every = [*(f.fields for f in FUNCTIONS.values()), *map(fields_of, self.roles.values())]
            fields = tuple(dict.fromkeys(name for names in every for name in names))
            if self.own_generators and not node.attr.startswith("_"):
                fields += (node.attr,)
        if node.attr not in fields:
            hint = suggestion(node.attr, fields) or " Functions are written as in mean(x)."
            self._refuse(node, f"there is no field {node.attr!r} here.{hint}")
        elif is_called != (node.attr in METHODS):
            needs = "takes no arguments" if is_called else "must be called, with a table"
            self._refuse(node, f"{node.attr!r} {needs}.")

    def _call(self, node: ast.Call, is_top: bool) -> Fields:
        for argument in (*node.args, *(keyword.value for keyword in node.keywords)):
            self._visit(argument)
        keywords = [keyword.arg or "**" for keyword in node.keywords]
        if "**" in keywords or len(set(keywords)) < len(keywords):
            self._refuse(node, "each option must be named, and only once.")
        elif isinstance(node.func, ast.Attribute):
            self._attribute(node.func, is_called=True)
            if len(node.args) != 1 or keywords:
                self._refuse(node, f"{node.func.attr} takes one argument, a table.")
        elif not isinstance(node.func, ast.Name):
            self._refuse(node, "only a function, a role or a model's method can be called.")
        elif (name := node.func.id) in self.roles:
            self._use_role(node.func, name)
            if problem := problem_with_call(self.roles[name], len(node.args), keywords):
                self._refuse(node, problem)
            return fields_of(self.roles[name])
        elif name in FUNCTIONS:
            function = FUNCTIONS[name]
            self._require_allowed(node.func, function.group, is_top)
            if problem := _problem_with_arguments(name, function.signature, node.args, keywords):
                self._refuse(node, problem)
            return function.fields or (None if name == "one_of" else ())
        elif name in self.own_generators:
            self._require_allowed(node.func, "generator", is_top)
        elif name in self.names:
            self._refuse(node.func, f"{name!r} is a value, and cannot be called.")
        else:
            self._unknown(node.func)
        return None

    def _require_allowed(self, name: ast.Name, group: Group, is_top: bool) -> None:
        self.is_random |= group == "generator"
        is_allowed = group == self._allowing and (is_top or group == "generator")
        if group in _MISPLACED and not is_allowed:
            self._refuse(name, f"{name.id!r} {_MISPLACED[group]}")


def _is_mark(node: ast.expr) -> bool:
    match node:
        case ast.Call(func=ast.Name(id=name)) if name in FUNCTIONS:
            return FUNCTIONS[name].group == "mark"
    return False


def _problem_with_arguments(
    name: str, signature: inspect.Signature, data: list[Any], keywords: list[str]
) -> str:
    for keyword in keywords:
        if keyword not in signature.parameters:
            return f"{name} has no option {keyword!r}.{suggestion(keyword, signature.parameters)}"
    try:
        signature.bind(*data, **dict.fromkeys(keywords))
    except TypeError as error:
        return f"{error}. The call is {describe_call(name, signature)}."
    return ""
