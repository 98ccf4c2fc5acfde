"""The mean as a baseline, from sklearn.dummy."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.dummy import DummyRegressor

from harness.oracles.remedies import Array, integer, middle, vector
from harness.oracles.scikit_learn.settings import unchecked


def mean_forecast(y: ArrayLike, horizon: int) -> Array:
    y = vector(y)
    origin = middle(y)
    with unchecked():
        model = DummyRegressor().fit(np.zeros((len(y), 1)), y - origin)
        deviations: Array = model.predict(np.zeros((integer("horizon", horizon, 1), 1)))
    return deviations + origin


ROLES: dict[str, Callable[..., Any]] = {"mean_forecast": mean_forecast}
