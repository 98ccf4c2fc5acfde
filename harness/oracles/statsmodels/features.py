"""Lagged copies of a series, from statsmodels.tsa.tsatools."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from statsmodels.tsa.tsatools import lagmat

from harness.oracles.remedies import Array, integer, vector


def lags(y: ArrayLike, n_lags: int) -> Array:
    n_lags = integer("n_lags", n_lags, 1)
    # The library would fill the warm-up with zeros, and refuse more lags than rows.
    padded = np.append(np.full(n_lags, np.nan), vector(y, allow_nan=True))
    return np.asarray(lagmat(padded, n_lags, trim="both"))


ROLES: dict[str, Callable[..., Any]] = {"lags": lags}
