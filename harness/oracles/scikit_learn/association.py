"""Pearson's correlation, from sklearn.feature_selection."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.feature_selection import r_regression

from harness.oracles.remedies import normalised, pair
from harness.oracles.scikit_learn.settings import unchecked


def correlation(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    # The library's one-pass variance cancels unless the values lie around 0.
    first, second = map(normalised, pair(y_true, y_pred))
    with unchecked():
        return float(np.clip(r_regression(first[:, None], second)[0], -1, 1))


ROLES: dict[str, Callable[..., Any]] = {"correlation": correlation}
