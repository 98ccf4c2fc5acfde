"""Runs a model or a forecast on data that it has not seen."""

from collections.abc import Callable, Iterable
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .metrics import mse
from .validation import Array, features_and_target, integer, require_rows, vector


class Model(Protocol):
    def fit(self, X: Array, y: Array, /) -> object: ...

    def predict(self, X: Array, /) -> ArrayLike: ...


def cross_validate(
    make_model: Callable[[], Model],
    X: ArrayLike,
    y: ArrayLike,
    splits: Iterable[tuple[ArrayLike, ArrayLike]],
) -> Array:
    """The test MSE of each (train, test) pair of row numbers, from a fresh model each."""
    X, y = features_and_target(X, y)
    errors = []
    for number, (train, test) in enumerate(splits):
        train = _row_numbers(f"splits[{number}]'s training rows", train, len(y))
        test = _row_numbers(f"splits[{number}]'s test rows", test, len(y))
        model = make_model()
        model.fit(X[train], y[train])
        errors.append(mse(y[test], model.predict(X[test])))
    if not errors:
        raise ValueError("splits is empty; an iterator of splits can be used only once")
    return np.array(errors)


def backtest(
    forecast: Callable[[Array, int], ArrayLike], y: ArrayLike, initial: int, horizon: int
) -> Array:
    """Row i is `forecast(y[:initial + i], horizon)`, for each origin with its horizon in `y`."""
    y = vector("y", y)
    initial, horizon = integer("initial", initial, 1), integer("horizon", horizon, 1)
    require_rows("y", y, initial + horizon, f"for initial={initial} and horizon={horizon}")
    forecasts = np.empty((len(y) - initial - horizon + 1, horizon))
    for row in range(len(forecasts)):
        # Through a view, the forecast could change the series or reach its future.
        history = y[: initial + row].copy()
        values = vector("forecast's result", forecast(history, horizon), allow_nan=True)
        if len(values) != horizon:
            raise ValueError(f"forecast must return {horizon} values, but returned {len(values)}")
        forecasts[row] = values
    return forecasts


def _row_numbers(name: str, values: ArrayLike, rows: int) -> NDArray[Any]:
    numbers = np.asarray(values)
    if numbers.size == 0:
        raise ValueError(f"{name} are empty")
    if numbers.ndim != 1 or numbers.dtype.kind not in "iu":
        raise ValueError(
            f"{name} must be flat integers, but are {numbers.dtype} of shape {numbers.shape}"
        )
    if numbers.min() < 0 or numbers.max() >= rows:
        raise ValueError(
            f"{name} must lie from 0 to {rows - 1}, but run from {numbers.min()} to {numbers.max()}"
        )
    return numbers
