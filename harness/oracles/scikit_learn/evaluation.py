"""Cross-validation of any model, from sklearn.model_selection."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.model_selection import cross_val_score

from harness.oracles.remedies import Array, features_and_target
from harness.oracles.scikit_learn.metrics import mse


class _Estimator(BaseEstimator):  # type: ignore[misc]
    """Presents anything with `fit` and `predict` as a scikit-learn estimator."""

    def __init__(self, make_model: Callable[[], Any]) -> None:
        self.make_model = make_model

    def __sklearn_clone__(self) -> "_Estimator":
        # The default would deep-copy make_model, and whatever it holds.
        return _Estimator(self.make_model)

    def fit(self, X: Array, y: Array) -> "_Estimator":
        self.model_ = self.make_model()
        self.model_.fit(X, y)
        return self

    def score(self, X: Array, y: Array) -> float:
        return mse(y, self.model_.predict(X))


def cross_validate(
    make_model: Callable[[], Any],
    X: ArrayLike,
    y: ArrayLike,
    splits: Iterable[tuple[ArrayLike, ArrayLike]],
) -> Array:
    X, y = features_and_target(X, y)
    pairs = [(np.asarray(train), np.asarray(test)) for train, test in splits]
    if not pairs:
        raise ValueError("splits is empty")
    # Not `unchecked`: that would also turn off the checks of a model built on scikit-learn.
    return np.asarray(cross_val_score(_Estimator(make_model), X, y, cv=pairs, error_score="raise"))


ROLES: dict[str, Callable[..., Any]] = {"cross_validate": cross_validate}
