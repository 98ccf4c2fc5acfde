"""Features of a series that use only its past. A NaN in the input carries through."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from . import double_double as dd
from .numerics import quiet
from .validation import Array, features_and_target, integer, require_rows, vector

# Two arrays, which at position t describe the run of rows that starts at t.
Summary = tuple[Array, Array]


def lags(y: ArrayLike, n_lags: int) -> Array:
    """Column j is `y` delayed by j + 1 rows, and NaN until then."""
    y = vector("y", y, allow_nan=True)
    n_lags = integer("n_lags", n_lags, 1)
    table = np.full((len(y), n_lags), np.nan)
    for delay in range(1, n_lags + 1):
        table[delay:, delay - 1] = y[:-delay]
    return table


@quiet
def rolling_mean(y: ArrayLike, window: int) -> Array:
    """The mean of the `window` rows that end at each row; NaN until there are that many."""
    y = vector("y", y, allow_nan=True)
    window = integer("window", window, 1)
    means = np.full(len(y), np.nan)
    if window <= len(y):
        sums = _summarise_windows((y, np.zeros(len(y))), window, lambda a, b, *_: dd.add(a, b))
        means[window - 1 :] = dd.quotient(sums, window)
    return means


@quiet
def rolling_std(y: ArrayLike, window: int) -> Array:
    """The standard deviation (ddof 1) of the same windows; NaN for a window of one row."""
    y = vector("y", y, allow_nan=True)
    window = integer("window", window, 1)

    def join(left: Summary, right: Summary, left_rows: int, right_rows: int) -> Summary:
        """Chan's update, on a run's mean less its first value and the norm of its deviations."""
        (left_mean, left_norm), (right_mean, right_norm) = left, right
        runs, right_share = len(left_mean), right_rows / (left_rows + right_rows)
        step = (y[left_rows : left_rows + runs] - y[:runs]) + (right_mean - left_mean)
        between = step * math.sqrt(left_rows * right_share)
        return left_mean + step * right_share, np.hypot(np.hypot(left_norm, right_norm), between)

    deviations = np.full(len(y), np.nan)
    if 1 < window <= len(y):
        _, norms = _summarise_windows((np.zeros(len(y)), np.zeros(len(y))), window, join)
        deviations[window - 1 :] = norms / math.sqrt(window - 1)
    return deviations


def forecast_frame(X: ArrayLike, y: ArrayLike, horizon: int) -> tuple[Array, Array, Array]:
    """The training rows, their labels from `horizon` rows later, and the rows still to predict."""
    X, y = features_and_target(X, y, allow_nan=True)
    horizon = integer("horizon", horizon, 1)
    require_rows("X", X, horizon + 1, f"for horizon={horizon}")
    return X[:-horizon].copy(), y[horizon:].copy(), X[-horizon:].copy()


def _summarise_windows(
    single_rows: Summary, window: int, join: Callable[[Summary, Summary, int, int], Summary]
) -> Summary:
    """Summarises every run of `window` rows by doubling shorter runs, in O(n log window).

    A running total would be O(n), but would keep the rounding error of rows long gone.
    """

    def extend(left: Summary, right: Summary, left_rows: int, right_rows: int) -> Summary:
        left = left[0][:-right_rows], left[1][:-right_rows]
        right = right[0][left_rows:], right[1][left_rows:]
        return join(left, right, left_rows, right_rows)

    summary, rows = single_rows, 1
    for binary_digit in f"{window:b}"[1:]:
        summary, rows = extend(summary, summary, rows, rows), 2 * rows
        if binary_digit == "1":
            summary, rows = extend(summary, single_rows, rows, 1), rows + 1
    return summary
