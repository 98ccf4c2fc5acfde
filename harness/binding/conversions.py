"""What the long form of a binding may do to an argument or a result.

Adapters and pasted tests copy these functions' source, so each stands alone, given NumPy.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

Call = Callable[..., Any]


def as_list(values: Any) -> Any:
    return np.asarray(values).tolist()


def flat(values: Any) -> Any:
    if sum(size > 1 for size in np.shape(values)) > 1:
        raise ValueError(f"flat() needs one row or one column, but got {np.shape(values)}")
    return np.ravel(values)


def column(values: Any) -> Any:
    return np.asarray(values).reshape(len(values), -1)


def series(values: Any) -> Any:
    import pandas as pd

    return pd.Series(np.asarray(values).reshape(len(values)))


def frame(table: Any = None, /, **columns: Any) -> Any:
    import pandas as pd

    # Plain arrays, or pandas would align the columns by label.
    plain = {name: np.ravel(v) if np.ndim(v) else v for name, v in columns.items()}
    if table is None:
        return pd.DataFrame(plain)
    return pd.DataFrame(np.asarray(table)).add_prefix("x").assign(**plain)


def ones_first(X: Any) -> Any:
    return np.column_stack([np.ones(len(X), np.asarray(X).dtype), X])


def ones_last(X: Any) -> Any:
    return np.column_stack([X, np.ones(len(X), np.asarray(X).dtype)])


def steps(horizon: int) -> Any:
    return list(range(1, horizon + 1))


def row_numbers(values: Any) -> Any:
    return np.arange(len(values))


def padded(values: Any, rows: int) -> Any:
    if hasattr(values, "reindex"):  # pandas labels say which rows were dropped
        return values.reindex(range(rows))
    values = np.asarray(values, dtype=float)
    return np.concatenate([np.full((rows - len(values), *values.shape[1:]), np.nan), values])


CONVERSIONS: dict[str, Call] = {"list": as_list} | {
    f.__name__: f
    for f in (flat, column, series, frame, ones_first, ones_last, steps, row_numbers, padded)
}


def rows_in(part: Any) -> Any:
    """The row numbers that were fed to a splitter, from a slice that it gave back."""
    part = np.asarray(part)
    part = part[:, 0] if part.ndim == 2 else part
    return part.astype(int) if part.dtype.kind == "f" else part


def each_query(predict: Call) -> Call:
    return lambda self, X: np.concatenate([np.ravel(predict(self, row)) for row in np.asarray(X)])


def each_window(once: Call) -> Call:
    def rolling(y: Any, window: int) -> Any:
        y = np.asarray(y)
        ends = range(1, len(y) + 1)
        return [np.nan if end < window else once(y[:end], window) for end in ends]

    return rolling


def each_lag(once: Call) -> Call:
    return lambda y, n_lags: np.column_stack([once(y, lag) for lag in range(1, n_lags + 1)])


def each_step_ahead(once: Call) -> Call:
    def forecast(y: Any, horizon: int, *others: int) -> Any:
        return np.concatenate([np.ravel(once(y, h, *others)) for h in range(1, horizon + 1)])

    return forecast


def each_next_step(once: Call) -> Call:
    def forecast(y: Any, horizon: int, *others: int) -> Any:
        history = np.ravel(y)
        for _ in range(horizon):
            history = np.append(history, once(history, 1, *others))
        return history[len(y) :]

    return forecast


def each_column(one_scaler: Call) -> Call:
    class Scaler:
        def __init__(self) -> None:
            self.scalers: dict[int, Any] = {}

        def fit(self, X: Any) -> None:
            for number, values in enumerate(np.asarray(X).T):
                self.scalers.setdefault(number, one_scaler()).fit(values)

        def __getattr__(self, name: str) -> Any:
            methods = [getattr(scaler, name) for scaler in self.scalers.values()]
            return lambda X: np.column_stack(
                [methods[number](values) for number, values in enumerate(np.asarray(X).T)]
            )

    return Scaler
