"""Reading inputs into fresh float64 arrays, and centring them."""

import numpy as np


def require(condition, expectation):
    if not condition:
        raise ValueError(f"expected {expectation}")


def _array(values, dimensions):
    array = np.array(values, dtype=np.float64, order="C")
    require(array.ndim == dimensions and len(array), f"a non-empty {dimensions}-D array")
    return array


def flat(values):
    return _array(values, 1)


def table(values):
    return _array(values, 2)


def aligned(first, second):
    require(len(first) == len(second), "equal lengths")
    return first, second


def average(values):
    """The mean down the rows; exact for a constant."""
    return np.where(np.ptp(values, axis=0) == 0, values[0], values.mean(axis=0))


class Centring:
    """Subtracts a mean in two parts, since far from zero one float cannot hold it."""

    def __init__(self, values):
        self.coarse = average(values)
        self.fine = average(values - self.coarse)

    def remove(self, values):
        require(values.shape[1:] == self.coarse.shape, "as many columns as were fitted")
        return values - self.coarse - self.fine

    def restore(self, values):
        return values + self.fine + self.coarse


def centred(values):
    return Centring(values).remove(values)
