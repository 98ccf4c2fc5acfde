"""The closed language of a binding's long form: names, constants, conversions and picking apart.

Only a tree that has been checked here is ever turned into an adapter's source.
"""

import ast
import inspect
from collections.abc import Collection, Mapping

from harness.binding.conversions import CONVERSIONS
from harness.errors import suggestion

LONGEST = 400

_FUNCTIONS = {**CONVERSIONS, "len": len}
_PLAIN = (ast.Constant, ast.Tuple, ast.List, ast.Dict, ast.Subscript, ast.Slice, ast.Load)
_ARITHMETIC = (ast.BinOp, ast.UnaryOp, ast.Add, ast.Sub, ast.Mult, ast.Div, ast.USub)


class BadPhrase(Exception):
    pass


def read_arguments(text: str, names: Collection[str]) -> str:
    """`text` is what stands between a call's brackets. Gives the call, as one of `call`."""
    tree = _parse(f"call({text}\n)")
    if not (isinstance(tree, ast.Call) and isinstance(tree.func, ast.Name)):
        raise BadPhrase("write the arguments alone, such as `y_pred, y_true`.")
    _check_arguments(tree, names)
    return ast.unparse(tree)


def read_step(text: str, names: Collection[str], usual_arguments: str | None) -> str:
    """An unknown first name belongs to `result`. A lone method gets the usual arguments."""
    tree = _parse(f"({text}\n)")
    if isinstance(tree, ast.Name | ast.Attribute) and usual_arguments is not None:
        tree = _parse(f"{ast.unparse(tree)}({usual_arguments})")
    first = tree
    while isinstance(first, ast.Attribute | ast.Subscript | ast.Call):
        first = first.func if isinstance(first, ast.Call) else first.value
    if isinstance(first, ast.Name) and first.id not in (*names, *_FUNCTIONS):
        first.id = f"result.{first.id}"
        tree = _parse(ast.unparse(tree))
    _check(tree, names)
    return ast.unparse(tree)


def names_in(*phrases: str) -> set[str]:
    trees = (ast.parse(phrase) for phrase in phrases)
    return {node.id for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Name)}


def renamed(phrase: str, names: Mapping[str, str]) -> str:
    tree = ast.parse(phrase)
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            node.id = names.get(node.id, node.id)
    return ast.unparse(tree)


def _parse(text: str) -> ast.expr:
    if len(text) > LONGEST:
        raise BadPhrase(f"this is over {LONGEST} characters long. Write a Python adapter instead.")
    try:
        tree = ast.parse(text, mode="eval")
        compile(tree, "<binding>", "eval")  # it finds repeated keywords, and runs nothing
    except SyntaxError as error:
        raise BadPhrase(f"this cannot be read: {error.msg}.") from None
    except (ValueError, RecursionError, MemoryError):
        raise BadPhrase("this cannot be read.") from None
    return tree.body


def _check(node: ast.AST, names: Collection[str]) -> None:
    match node:
        case ast.Name(id=name) if name not in names:
            known = [*names, *{"true": ["True"], "false": ["False"]}.get(name, [])]
            hint = suggestion(name, known) or " No name has a value here."
            raise BadPhrase(f"unknown name {name!r}.{hint} Text needs quotes, as in mode='last'.")
        case ast.Attribute(attr=attribute) if attribute.startswith("__"):
            raise BadPhrase(f"{attribute!r} is not allowed: it starts with two underscores.")
        case ast.Call(func=ast.Name(id=name)):
            if name not in _FUNCTIONS or name in names:
                raise BadPhrase(f"unknown conversion {name!r}.{suggestion(name, _FUNCTIONS)}")
            _check_arguments(node, names)
            try:
                keywords = {str(keyword.arg): None for keyword in node.keywords}
                inspect.signature(_FUNCTIONS[name]).bind(*node.args, **keywords)
            except TypeError as error:
                raise BadPhrase(f"{name}(): {error}.") from None
        case ast.Call(func=method):
            _check(method, names)
            _check_arguments(node, names)
        case _ if isinstance(node, (ast.Name, ast.Attribute, *_PLAIN, *_ARITHMETIC)):
            for child in ast.iter_child_nodes(node):
                _check(child, names)
        case _:
            what = ast.unparse(node) or "this operator"
            raise BadPhrase(f"{what} is more than a binding can say. Write a Python adapter.")


def _check_arguments(call: ast.Call, names: Collection[str]) -> None:
    if any(keyword.arg is None for keyword in call.keywords):
        raise BadPhrase("** is more than a binding can say. Name each argument.")
    for argument in (*call.args, *(keyword.value for keyword in call.keywords)):
        _check(argument, names)
