"""Errors, from statsmodels.tools.eval_measures. Left to itself, it wraps integers around."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from statsmodels.tools import eval_measures

from harness.oracles.remedies import pair


def sse(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    return mse(y_true, y_pred) * np.size(y_true)


def mse(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    return float(eval_measures.mse(*pair(y_true, y_pred)))


def rmse(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    return float(eval_measures.rmse(*pair(y_true, y_pred)))


def mae(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    return float(eval_measures.meanabs(*pair(y_true, y_pred)))


ROLES: dict[str, Callable[..., Any]] = {"sse": sse, "mse": mse, "rmse": rmse, "mae": mae}
