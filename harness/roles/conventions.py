"""Legitimate variations on a role, which a binding must declare."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

Call = Callable[..., Any]


@dataclass(frozen=True)
class Convention:
    role: str
    name: str
    meaning: str  # completes "Your code ..."
    # Turns code that follows the convention into the standard role. Pasted tests copy its source,
    # so it may use only NumPy. Without one the convention defines another quantity: the referee
    # then has a variant of its own, and claims about the standard role do not apply.
    standardise: Callable[[Call], Call] | None = None
    places: int = 0  # by which that moves the decimal point, and so any declared rounding
    defaults: dict[str, Any] = field(default_factory=dict)  # that it sets in place of the role's


def from_percent(call: Call) -> Call:
    return lambda y_true, y_pred: np.divide(call(y_true, y_pred), 100)


def from_half(call: Call) -> Call:
    return lambda y_true, y_pred: np.multiply(call(y_true, y_pred), 2)


def from_half_percent(call: Call) -> Call:
    return lambda y_true, y_pred: np.divide(call(y_true, y_pred), 50)


def from_ddof0(call: Call) -> Call:
    return lambda y, window: np.multiply(call(y, window), np.sqrt(window / (window - 1)))


def from_oldest_first(call: Call) -> Call:
    return lambda y, n_lags: np.asarray(call(y, n_lags))[:, ::-1]


def _rescaled_penalty(call: Call, rows_share: float) -> Call:
    class Ridge:
        def __init__(self, alpha: float = 1.0) -> None:
            self.alpha = alpha

        def fit(self, X: Any, y: Any) -> None:
            self.model = call(alpha=self.alpha / (rows_share * len(X)))
            self.model.fit(X, y)

        def __getattr__(self, name: str) -> Any:
            return getattr(vars(self).get("model"), name)

    return Ridge


def from_times_n(call: Call) -> Call:
    return _rescaled_penalty(call, 1.0)


def from_times_half_n(call: Call) -> Call:
    return _rescaled_penalty(call, 0.5)


_ALL = (
    Convention("r2", "squared_correlation", "returns the squared correlation, not 1 − SSE/SST"),
    Convention("mape", "percent", "returns a percentage, not a fraction", from_percent, 2),
    Convention("smape", "percent", "returns a percentage from 0 to 200", from_percent, 2),
    Convention("smape", "half", "leaves out the factor 2, and so runs from 0 to 1", from_half),
    Convention("smape", "half_percent", "returns a percentage from 0 to 100", from_half_percent, 1),
    Convention("mase", "test_scaled", "scales by the naive error within y_true, not y_train"),
    Convention("scaler", "ddof1", "divides by the sample standard deviation, with n − 1"),
    Convention("rolling_std", "ddof0", "divides by the window, not by one less", from_ddof0),
    Convention("lags", "reversed", "puts the longest lag in the first column", from_oldest_first),
    Convention("ridge", "times_n", "multiplies the penalty by n", from_times_n),
    Convention("ridge", "times_half_n", "multiplies the penalty by n/2", from_times_half_n),
    Convention("kfold", "shuffled", "always shuffles its folds", defaults={"shuffle": True}),
    Convention("ridge", "penalised_intercept", "penalises the intercept too"),
)


def conventions_of(role: str) -> dict[str, Convention]:
    return {convention.name: convention for convention in _ALL if convention.role == role}
