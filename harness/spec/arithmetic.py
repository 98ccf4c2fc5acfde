"""The functions of arrays that specs can use. Each docstring is that function's manual."""

from collections.abc import Callable
from typing import Any

import numpy as np

from harness.data.draw import Array
from harness.spec.values import BadValue, numbers, require_room


def _each(ufunc: Callable[[Array], Any], manual: str) -> Callable[..., Any]:
    def call(x: Array) -> Any:
        return ufunc(x)

    call.__doc__ = manual
    return call


def _summary(reduce: Callable[..., Any], manual: str) -> Callable[..., Any]:
    def call(x: Array, axis: int | None = None) -> Any:
        if x.size == 0:
            raise BadValue("this array is empty.")
        return reduce(x, axis=axis)

    call.__doc__ = manual
    return call


def length(x: Any) -> int:
    """The number of rows, items or splits."""
    return len(x)


def width(X: Array) -> int:
    """The number of columns."""
    return int(X.shape[1]) if X.ndim > 1 else 1


def count_up(start: int, stop: int | None = None, step: int = 1) -> Any:
    """Whole numbers from `start` to below `stop`. range(n) is 0 to n − 1."""
    values = range(start) if stop is None else range(start, stop, step)
    require_room(len(values))
    return np.arange(values.start, values.stop, values.step)


def linspace(low: float, high: float, count: int) -> Array:
    """`count` evenly spaced numbers, both ends included."""
    require_room(count)
    return np.linspace(low, high, count)


def repeat(value: float, count: int) -> Array:
    """An array of `count` equal values."""
    require_room(count)
    return np.full(count, value)


def identity(size: int) -> Array:
    """A square table with 1 on the diagonal and 0 elsewhere."""
    require_room(size, size)
    return np.eye(size)


def join(first: Any, *others: Any) -> Array:
    """The arguments end to end. join(a_list_of_arrays) joins its items."""
    parts = [np.atleast_1d(numbers(part)) for part in ((first, *others) if others else first)]
    require_room(sum(part.size for part in parts))
    return np.concatenate(parts)


def columns(first: Array, *others: Array) -> Array:
    """A table with the arguments side by side. A single flat array becomes a column."""
    require_room(sum(part.size for part in (first, *others)))
    return np.column_stack([first, *others])


def powers(x: Array, degree: int) -> Array:
    """A table whose columns are x, x², and so on up to `degree`."""
    require_room(x.size, degree)
    return np.asarray(x.reshape(-1, 1) ** np.arange(1.0, degree + 1))


def without(x: Array, row: int) -> Array:
    """x with that row left out."""
    return np.delete(x, row, axis=0)


def replaced(x: Array, row: int, value: Array) -> Array:
    """x with that row set to `value`."""
    changed = x.copy()
    changed[row] = value
    return changed


def diff(x: Array) -> Array:
    """Each row less the one before it."""
    return np.diff(x, axis=0)


def where(condition: Array, x: Array, otherwise: Array) -> Array:
    """x where the condition holds, and `otherwise` elsewhere."""
    require_room(*np.broadcast_shapes(condition.shape, x.shape, otherwise.shape))
    return np.where(condition, x, otherwise)


def same(x: Array, other: Array) -> bool:
    """Whether two arrays are identical, in shape too."""
    return bool(np.array_equal(x, other))


def t_quantile(share: float, freedom: float) -> float:
    """The value below which that share of Student's t distribution lies."""
    from scipy.special import stdtrit

    return float(stdtrit(freedom, share))


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": _each(np.abs, "The size of each item."),
    "sqrt": _each(np.sqrt, "The square root of each item."),
    "log": _each(np.log, "The natural logarithm of each item."),
    "exp": _each(np.exp, "e to the power of each item."),
    "sin": _each(np.sin, "The sine of each item."),
    "sign": _each(np.sign, "−1, 0 or 1 for each item."),
    "floor": _each(np.floor, "Each item rounded down."),
    "ceil": _each(np.ceil, "Each item rounded up."),
    "round": _each(np.round, "Each item rounded to a whole number."),
    "is_nan": _each(np.isnan, "Whether each item is NaN."),
    "sort": _each(lambda x: np.sort(x, axis=0), "The items in rising order."),
    "unique": _each(np.unique, "The distinct items, in rising order."),
    "cumsum": _each(lambda x: np.cumsum(x, axis=0), "The running total."),
    "sum": _summary(np.sum, "The total; with axis=0, of each column."),
    "mean": _summary(np.mean, "The mean; with axis=0, of each column."),
    "median": _summary(np.median, "The median; with axis=0, of each column."),
    "var": _summary(np.var, "The variance, with ddof 0."),
    "std": _summary(np.std, "The standard deviation, with ddof 0."),
    "min": _summary(np.min, "The least item."),
    "max": _summary(np.max, "The greatest item."),
    "argmin": _summary(np.argmin, "The position of the least item, counted from 0."),
    "argmax": _summary(np.argmax, "The position of the greatest item, counted from 0."),
    "all": _summary(np.all, "Whether every item is true."),
    "any": _summary(np.any, "Whether some item is true."),
    "len": length,
    "range": count_up,
    **{
        call.__name__: call
        for call in (
            *(width, linspace, repeat, join, columns, powers, without, replaced, diff, where),
            *(identity, same, t_quantile),
        )
    },
}
