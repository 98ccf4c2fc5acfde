"""What the operators do. They are stricter than NumPy about shapes, and bounded in size."""

import ast
from typing import Any

import numpy as np

from harness.spec.values import BadValue, gathered, numbers, require_room

_COMPARISONS: dict[type[ast.AST], Any] = {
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


def require_matching(left: Any, right: Any, *, by_column: bool = False) -> None:
    """NumPy would stretch a column against a row, and hide the mistake."""
    short, long = sorted((left.shape, right.shape), key=len)
    if short != long and short and not (by_column and short == long[1:]):
        raise BadValue(f"the shapes {left.shape} and {right.shape} do not match.")


def combined(operator: ast.operator, left: Any, right: Any) -> Any:
    left, right = numbers(left), numbers(right)
    if not isinstance(operator, ast.MatMult):
        require_matching(left, right, by_column=True)
        return _ARITHMETIC[type(operator)](left, right)
    if not {left.ndim, right.ndim} <= {1, 2} or left.shape[-1] != len(right):
        raise BadValue(f"the shapes {left.shape} and {right.shape} do not fit @.")
    require_room(*left.shape[:-1], *right.shape[1:])
    return left @ right


def compared(operator: ast.cmpop, left: Any, right: Any) -> Any:
    if isinstance(operator, ast.In | ast.NotIn):
        return np.isin(numbers(left), numbers(right), invert=isinstance(operator, ast.NotIn))
    if isinstance(left, str) and isinstance(right, str):
        return np.asarray(_COMPARISONS[type(operator)](left, right))
    left, right = numbers(left), numbers(right)
    require_matching(left, right)
    return _COMPARISONS[type(operator)](left, right)


def picked(owner: Any, index: tuple[Any, ...]) -> Any:
    """`owner[index]`, where each part of the index is a position, a slice or an array."""
    arrays = {axis: part for axis, part in enumerate(index) if isinstance(part, np.ndarray)}
    if isinstance(owner, tuple):
        if len(index) > 1 or arrays:
            raise BadValue("a list of unlike items takes one position, or one slice.")
        return gathered(owner[index[0]]) if isinstance(index[0], slice) else owner[index[0]]
    if any(array.dtype != bool for array in arrays.values()):
        shapes = ((a.sum(),) if a.dtype == bool else a.shape for a in arrays.values())
        kept = (length for axis, length in enumerate(owner.shape) if axis not in arrays)
        require_room(*np.broadcast_shapes(*shapes), *kept)
    return owner[index]
