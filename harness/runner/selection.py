"""The -k option: parts of ids, joined by `and`, `or`, `not` and brackets, as in pytest."""

import ast
import re
from collections.abc import Sequence

from harness.errors import UsageError
from harness.spec.model import Spec


def selected(specs: Sequence[Spec], keywords: str) -> list[Spec]:
    """A whole id selects that spec alone."""
    if exact := [spec for spec in specs if spec.id == keywords]:
        return exact
    if not keywords.strip():
        return list(specs)
    source = re.sub(
        r"[^\s()]+",
        lambda word: word[0] if word[0] in ("and", "or", "not") else f"({word[0].lower()!r})",
        " ".join(keywords.split()),
    )
    try:
        tree = ast.parse(source, mode="eval").body
        return [spec for spec in specs if _matches(tree, spec.id.lower())]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise UsageError(
            f"-k {keywords!r}: join parts of ids with and, or, not and brackets."
        ) from None


def _matches(node: ast.expr, spec_id: str) -> bool:
    match node:
        case ast.Constant(value=str(word)):
            return word in spec_id
        case ast.UnaryOp(operand=operand):
            return not _matches(operand, spec_id)
        case ast.BoolOp(op=operator, values=values):
            combine = all if isinstance(operator, ast.And) else any
            return combine(_matches(value, spec_id) for value in values)
    raise ValueError
