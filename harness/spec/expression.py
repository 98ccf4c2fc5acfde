"""Parses an expression and checks it against the closed vocabulary. Nothing is run here."""

import ast
import inspect
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from harness.errors import Mistake, Place, suggestion
from harness.roles import Role
from harness.spec import limits
from harness.spec.document import Node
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
_MISPLACED = {
    "generator": "draws random data, so it belongs under 'given'.",
    "statement": "must be a whole statement, under 'always', 'on_average' or their like.",
    "mark": "must be a whole entry under 'plot'.",
}


@dataclass(frozen=True)
class Expression:
    text: str
    tree: ast.expr
    place: Place

    @property
    def names(self) -> set[str]:
        """The names that it reads, other than those that it calls."""
        nodes = list(ast.walk(self.tree))
        called = {id(node.func) for node in nodes if isinstance(node, ast.Call)}
        return {n.id for n in nodes if isinstance(n, ast.Name) and id(n) not in called}

    def mistake(self, node: ast.AST, message: str) -> Mistake:
        place = self.place
        start = place.text.find(self.text, place.column - 1)
        if start >= 0 and hasattr(node, "col_offset") and hasattr(node, "end_col_offset"):
            encoded = self.text.encode()
            before = len(encoded[: node.col_offset].decode())
            width = len(encoded[: node.end_col_offset].decode()) - before
            place = replace(place, column=start + before + 1, width=width)
        return Mistake(place, message)


def parse(node: Node, mistakes: list[Mistake]) -> Expression | None:
    """A YAML number or list is the expression that it looks like."""
    if isinstance(node.value, list):
        items = [parse(item, mistakes) for item in node.value]
        if None in items:
            return None
        text = f"[{', '.join(item.text for item in items if item)}]"
    else:
        text = node.value if isinstance(node.value, str) else repr(node.value)
        text = " ".join(text.split("\n")).strip()
    if len(text) > limits.EXPRESSION_LENGTH:
        mistakes.append(
            node.mistake(f"this is longer than {limits.EXPRESSION_LENGTH:,} characters.")
        )
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            return Expression(text, ast.parse(text, mode="eval").body, node.place)
    except (SyntaxError, ValueError) as error:
        message = f"this is not an expression: {getattr(error, 'msg', error)}.{_hint(text, node)}"
    except (RecursionError, MemoryError):
        message = limits.TOO_DEEP
    mistakes.append(node.mistake(message))
    return None


def _hint(text: str, node: Node) -> str:
    if text.count("(") != text.count(")") and {"[", "{"} & set(
        node.place.text[: node.place.column]
    ):
        return " YAML splits [f(a, b)] at the comma: quote it, or give it a line of its own."
    return " Write == to compare." if " = " in text else ""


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
        try:
            return self._visit(expression.tree, 0, is_top=True)
        except RecursionError:
            self._refuse(expression.tree, limits.TOO_DEEP)
            return None

    def _refuse(self, node: ast.AST, message: str) -> None:
        self.mistakes.append(self._expression.mistake(node, message))

    def _visit(self, node: ast.AST, depth: int, is_top: bool = False) -> Fields:
        if depth > 2 * limits.NESTING:
            raise RecursionError
        match node:
            case ast.Constant(value=int() | float() as number) if abs(number) > 1e308:
                self._refuse(node, "this number is too large.")
            case ast.Constant(value=int() | float() | str() | None):
                return ()
            case ast.Name():
                return self._name(node)
            case ast.Attribute():
                self._attribute(node, depth, is_called=False)
            case ast.Call():
                return self._call(node, depth, is_top)
            case ast.Subscript():
                self._visit(node.slice, depth + 1)
                return self._visit(node.value, depth + 1)
            case ast.ListComp(generators=[ast.comprehension(target=ast.Name() as item) as loop]):
                outer = dict(self.names)
                self.names[item.id] = self._visit(loop.iter, depth + 1)
                for part in (*loop.ifs, node.elt):
                    self._visit(part, depth + 1)
                self.names = outer
            case _ if isinstance(node, _PLAIN):
                is_top &= isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And)
                for child in ast.iter_child_nodes(node):
                    if isinstance(child, ast.expr):
                        self._visit(child, depth + 1, is_top)
                    elif not isinstance(child, (*_OPERATORS, ast.Load)):
                        hint = " Write ** for a power." * isinstance(child, ast.BitXor)
                        self._refuse(node, f"this operator is not part of the language.{hint}")
            case _:
                self._refuse(node, "this is not part of the spec language.")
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

    def _attribute(self, node: ast.Attribute, depth: int, is_called: bool) -> None:
        self.used_fields.add(node.attr)
        fields = self._visit(node.value, depth + 1)
        if fields is None:
            every = [f.fields for f in FUNCTIONS.values()] + list(
                map(fields_of, self.roles.values())
            )
            fields = tuple(dict.fromkeys(name for names in every for name in names))
            if self.own_generators and not node.attr.startswith("_"):
                fields += (node.attr,)
        if node.attr not in fields:
            hint = suggestion(node.attr, fields) or " Functions are written as in mean(x)."
            self._refuse(node, f"there is no field {node.attr!r} here.{hint}")
        elif is_called != (node.attr in METHODS):
            needs = "takes no arguments" if is_called else "must be called, with a table"
            self._refuse(node, f"{node.attr!r} {needs}.")

    def _call(self, node: ast.Call, depth: int, is_top: bool) -> Fields:
        for argument in (*node.args, *(keyword.value for keyword in node.keywords)):
            self._visit(argument, depth + 1)
        keywords = [keyword.arg or "**" for keyword in node.keywords]
        if "**" in keywords or len(set(keywords)) < len(keywords):
            self._refuse(node, "each option must be named, and only once.")
        elif isinstance(node.func, ast.Attribute):
            self._attribute(node.func, depth, is_called=True)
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


def describe_call(name: str, signature: inspect.Signature) -> str:
    plain = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
    return f"{name}{inspect.Signature(plain)}"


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
