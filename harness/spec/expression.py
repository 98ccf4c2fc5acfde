"""Parses an expression, and finds the place in the file of each of its parts."""

import ast
import inspect
import re
import warnings
from dataclasses import dataclass, replace
from functools import cached_property

from harness.errors import Mistake, Place
from harness.spec import limits
from harness.spec.document import Node

_QUOTED = re.compile(r"""'[^']*'|"[^"]*\"""")


@dataclass(frozen=True)
class Expression:
    text: str
    tree: ast.expr
    place: Place

    @cached_property
    def names(self) -> set[str]:
        """The names that it reads from outside, other than those that it calls."""
        return _free_names(self.tree)

    @property
    def calls(self) -> set[str]:
        functions = (node.func for node in ast.walk(self.tree) if isinstance(node, ast.Call))
        return {function.id for function in functions if isinstance(function, ast.Name)}

    def mistake(self, node: ast.AST, message: str) -> Mistake:
        if not hasattr(node, "col_offset") or not hasattr(node, "end_col_offset"):
            return Mistake(self.place, message)
        # The parser counts bytes, and a place counts characters.
        ends = (node.col_offset, node.end_col_offset)
        start, stop = (len(self.text.encode()[:end].decode(errors="ignore")) for end in ends)
        return Mistake(_narrowed(self.place, self.text, start, stop), message)


def parse(node: Node, mistakes: list[Mistake]) -> Expression | None:
    """A YAML number or list is the expression that it looks like."""
    if isinstance(node.value, list):
        in_items: list[Mistake] = []
        items = [parse(item, in_items) for item in node.value]
        # YAML cuts `[f(a, b) for a in c]` into pieces that make sense only together.
        whole = _parsed(_as_typed(node), node.place) if in_items else None
        if isinstance(whole, Expression):
            return whole
        if in_items:
            mistakes += in_items
            return None
        text = f"[{', '.join(item.text for item in items if item)}]"
    else:
        text = node.value if isinstance(node.value, str) else repr(node.value)
        text = re.sub(r"[\r\n]", " ", text).strip()
    parsed = _parsed(text, node.place)
    if isinstance(parsed, Mistake):
        mistakes.append(parsed)
        return None
    return parsed


def describe_call(name: str, signature: inspect.Signature) -> str:
    plain = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
    return f"{name}{inspect.Signature(plain)}"


def _parsed(text: str, place: Place) -> Expression | Mistake:
    if len(text) > limits.EXPRESSION_LENGTH:
        return Mistake(place, f"this is longer than {limits.EXPRESSION_LENGTH:,} characters.")
    # Its lines have been joined, so a comment would swallow all those after it.
    if "#" in _QUOTED.sub("", text):
        return Mistake(place, "a comment cannot stand inside an expression. Put it above.")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError) as error:
        if offset := getattr(error, "offset", None):
            place = _narrowed(place, text, offset - 1, offset)
        problem = str(getattr(error, "msg", error)).rstrip(".")
        return Mistake(place, f"this is not an expression: {problem}.{_hint(text, place)}")
    except (RecursionError, MemoryError):
        return Mistake(place, limits.EXPRESSION_TOO_DEEP)
    if _depth(tree) > limits.EXPRESSION_DEPTH:
        return Mistake(place, limits.EXPRESSION_TOO_DEEP)
    return Expression(text, tree, place)


def _as_typed(node: Node) -> str:
    if isinstance(node.value, list):
        return f"[{', '.join(map(_as_typed, node.value))}]"
    return node.source


def _hint(text: str, place: Place) -> str:
    before = place.text.partition(text)[0]
    if text.count("(") != text.count(")") and {"[", "{"} & set(before) and text in place.text:
        return " YAML splits [f(a, b)] at the comma: quote it, or give it a line of its own."
    return " Write == to compare." if " = " in text else ""


def _narrowed(place: Place, text: str, start: int, stop: int) -> Place:
    """The place of text[start:stop], if the whole text stands on the line."""
    found = place.text.find(text, place.column - 1)
    return place if found < 0 else replace(place, column=found + start + 1, width=stop - start)


def _depth(tree: ast.AST) -> int:
    depth, level = 0, [tree]
    while level := [child for node in level for child in ast.iter_child_nodes(node)]:
        depth += 1
    return depth


def _free_names(node: ast.AST) -> set[str]:
    match node:
        case ast.Name():
            return {node.id}
        case ast.Call(func=ast.Name()):
            return set().union(*map(_free_names, (*node.args, *node.keywords)))
        case ast.ListComp(generators=[loop]):
            inside = set().union(*map(_free_names, (node.elt, *loop.ifs)))
            return _free_names(loop.iter) | (inside - _free_names(loop.target))
    return set().union(*map(_free_names, ast.iter_child_nodes(node)))
