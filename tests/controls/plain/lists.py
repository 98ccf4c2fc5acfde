"""Reading inputs into fresh lists of floats, and arithmetic on them."""

import math
import operator


def _unwrap(values):
    if hasattr(values, "to_numpy"):
        values = values.to_numpy()
    return values.tolist() if hasattr(values, "tolist") else values


def _number(item):
    item = _unwrap(item)
    if isinstance(item, list | tuple):
        (item,) = item
    return float(item)


def vector(values):
    numbers = [_number(item) for item in _unwrap(values)]
    if not numbers:
        raise ValueError("no values")
    return numbers


def matrix(rows):
    table = [[float(item) for item in row] for row in _unwrap(rows)]
    if len({len(row) for row in table}) != 1:
        raise ValueError("expected one or more rows of equal length")
    return table


def pairs(first, second):
    return list(zip(vector(first), vector(second), strict=True))


def finite(rows):
    if not all(math.isfinite(item) for row in rows for item in row):
        raise ValueError("values must be finite")
    return rows


def training_set(X, y):
    rows, targets = finite(matrix(X)), vector(y)
    finite([targets])
    if len(rows) != len(targets):
        raise ValueError("X and y differ in length")
    return rows, targets


def at_least(lowest, **options):
    for name, value in options.items():
        if value < lowest:
            raise ValueError(f"{name} must be at least {lowest}")


def columns_of(rows):
    return [list(column) for column in zip(*rows, strict=True)]


def is_constant(values):
    return all(value == values[0] for value in values)


def mean(values):
    return values[0] if is_constant(values) else math.fsum(values) / len(values)


def deviations(values):
    """Centre twice, since far from zero the mean itself is rounded."""
    centre = mean(values)
    shifted = [value - centre for value in values]
    remainder = mean(shifted)
    return [value - remainder for value in shifted]


def dot(first, second):
    if len(first) != len(second):
        raise ValueError("lengths differ")
    return math.fsum(map(operator.mul, first, second))


def norm(values):
    return math.hypot(*values)
