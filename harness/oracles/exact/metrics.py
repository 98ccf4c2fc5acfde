"""The metrics, from their definitions."""

from typing import Any

import numpy as np

from harness.oracles.exact.rational import Rationals, exact, mean, root, same_length
from harness.oracles.open_answer import Undefined, undefined

_CONSTANT = "y_true is constant"


def _pair(y_true: Any, y_pred: Any) -> tuple[Rationals, Rationals]:
    same_length(y_true, y_pred)
    return exact(y_true), exact(y_pred)


def _errors(y_true: Any, y_pred: Any) -> Rationals:
    true, predicted = _pair(y_true, y_pred)
    return np.asarray(true - predicted)


def sse(y_true: Any, y_pred: Any) -> float:
    return float((_errors(y_true, y_pred) ** 2).sum())


def mse(y_true: Any, y_pred: Any) -> float:
    return float(mean(_errors(y_true, y_pred) ** 2))


def rmse(y_true: Any, y_pred: Any) -> float:
    return float(root(mean(_errors(y_true, y_pred) ** 2)))


def mae(y_true: Any, y_pred: Any) -> float:
    return float(mean(abs(_errors(y_true, y_pred))))


def r2(y_true: Any, y_pred: Any) -> Any:
    true, predicted = _pair(y_true, y_pred)
    unexplained, total = ((true - predicted) ** 2).sum(), ((true - mean(true)) ** 2).sum()
    if total == 0:
        return undefined(_CONSTANT, np.nan, float(unexplained == 0))
    return float(1 - unexplained / total)


def correlation(y_true: Any, y_pred: Any) -> Any:
    a, b = (values - mean(values) for values in _pair(y_true, y_pred))
    spreads = (a @ a) * (b @ b)
    if spreads == 0:
        return undefined("one argument is constant", np.nan, 0.0)
    return float(a @ b / root(spreads))


def squared_correlation(y_true: Any, y_pred: Any) -> Any:
    value = correlation(y_true, y_pred)
    if isinstance(value, float):
        return value**2
    return undefined(value.undefined, np.nan, 0.0, float(np.array_equal(y_true, y_pred)))


def mape(y_true: Any, y_pred: Any) -> Any:
    true, predicted = _pair(y_true, y_pred)
    errors, sizes = abs(true - predicted), abs(true)
    if (sizes == 0).any():
        floored = np.maximum(sizes, exact(np.finfo(float).eps))  # as scikit-learn does
        return undefined("y_true holds a zero", np.nan, float(mean(errors / floored)))
    return float(mean(errors / sizes))


def smape(y_true: Any, y_pred: Any) -> Any:
    true, predicted = _pair(y_true, y_pred)
    sizes = abs(true) + abs(predicted)
    value = float(mean(2 * abs(true - predicted) / np.where(sizes == 0, 1, sizes)))
    return undefined("a row is 0/0", np.nan, value) if (sizes == 0).any() else value


def mase(y_true: Any, y_pred: Any, y_train: Any, period: int = 1) -> Any:
    error = mean(abs(_errors(y_true, y_pred)))
    if len(y_train) <= period:
        raise Undefined("the series that gives the scale is no longer than the period")
    history = exact(y_train, allow_nan=True)
    scale = mean(abs(history[period:] - history[:-period]))
    if scale == 0:
        raise Undefined("the naive forecast has no error to scale by")
    return float(error / scale)


def mase_test_scaled(y_true: Any, y_pred: Any, y_train: Any, period: int = 1) -> Any:
    return mase(y_true, y_pred, y_true, period)


ROLES = {call.__name__: call for call in (sse, mse, rmse, mae, r2, correlation, mape, smape, mase)}
ROLES |= {"r2/squared_correlation": squared_correlation, "mase/test_scaled": mase_test_scaled}
