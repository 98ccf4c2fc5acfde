"""Random data that specs can ask for. Each docstring is that generator's manual."""

from typing import Any

import numpy as np

from harness.data.draw import Array, Draw
from harness.roles import metrics
from harness.spec.values import BadValue, require_room

Fields = dict[str, Any]


def integers(draw: Draw, low: int, high: int) -> int:
    """A whole number from `low` to `high`, both included."""
    _require_order(low, high)
    return draw.integer(low, high)


def numbers(draw: Draw, low: float, high: float) -> float:
    """A number from `low` to `high`."""
    _require_order(low, high)
    return draw.number(low, high)


def one_of(draw: Draw, first: Any, *others: Any) -> Any:
    """One of its arguments."""
    return draw.choice((first, *others))


def normal(
    draw: Draw, rows: int, columns: int | None = None, mean: float = 0, sd: float = 1
) -> Array:
    """Independent Gaussian values: flat, or a table if `columns` is given."""
    return mean + sd * draw.normal(*_shape(rows, columns))


def uniform(
    draw: Draw, rows: int, columns: int | None = None, low: float = 0, high: float = 1
) -> Array:
    """Independent values from `low` to `high`: flat, or a table if `columns` is given."""
    _require_order(low, high)
    return draw.rng.uniform(low, high, _shape(rows, columns))


def permutation(draw: Draw, rows: int) -> Any:
    """The row numbers 0 to rows − 1 in a random order."""
    require_room(rows)
    return draw.rng.permutation(rows)


def random_walk(
    draw: Draw, rows: int, start: float = 100, sd: float = 1, drift: float = 0
) -> Array:
    """A running total of Gaussian steps."""
    return start + np.cumsum(normal(draw, rows, mean=drift, sd=sd))


def predictions(draw: Draw, rows: int) -> Fields:
    """True values and predictions of them, from nearly perfect to worse than the mean."""
    require_room(rows)
    return metrics.predictions(draw, rows)


def trend(
    draw: Draw, rows: int, step: float = 2, noise: int = 10, direction: str = "positive"
) -> Fields:
    """x = 0 to rows − 1, and y = 1 + step·x + a whole number from [−noise, noise).

    `direction` is 'positive', 'negative' or 'none'. `X` is x as a column.
    """
    signs = {"positive": 1, "negative": -1, "none": 0}
    if direction not in signs:
        raise BadValue(f"direction must be one of {', '.join(map(repr, signs))}.")
    require_room(rows)
    _require_order(0, noise)
    x = np.arange(rows, dtype=float)
    scatter = draw.rng.integers(-noise, noise, rows) if noise else 0
    return {"x": x, "X": x[:, None].copy(), "y": 1 + signs[direction] * step * x + scatter}


def regression(
    draw: Draw, rows: int, columns: int = 1, noise: float = 1, new_rows: int = 5
) -> Fields:
    """Gaussian features, and y = intercept + X·coef + Gaussian noise with the given sd.

    `X_new` and `y_new` are further rows from the same source.
    """
    require_room(new_rows)
    X = normal(draw, rows + new_rows, columns)
    coef, intercept = draw.normal(columns), float(draw.rng.normal())
    y = intercept + X @ coef + noise * draw.normal(len(X))
    split = {"X": X[:rows], "y": y[:rows], "X_new": X[rows:], "y_new": y[rows:]}
    return split | {"coef": coef, "intercept": intercept}


def _shape(rows: int, columns: int | None) -> tuple[int, ...]:
    shape = (rows,) if columns is None else (rows, columns)
    require_room(*shape)
    return shape


def _require_order(low: float, high: float) -> None:
    if not low <= high:
        raise BadValue(f"the range from {low:g} to {high:g} is empty.")
