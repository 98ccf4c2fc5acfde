"""Our own implementation of every role. It stands alone, on NumPy and SciPy."""

from collections.abc import Callable
from typing import Any

from .diagnostics import cooks_distance, leverage, standard_errors, studentized_residuals
from .evaluation import backtest, cross_validate
from .features import forecast_frame, lags, rolling_mean, rolling_std
from .forecasts import drift, mean_forecast, naive, seasonal_naive
from .linear import OLS, Polynomial, Ridge, line
from .metrics import correlation, mae, mape, mase, mse, r2, rmse, smape, sse
from .neighbours import KNN
from .scaling import Scaler
from .splitters import Holdout, KFold, LeaveOneOut, PurgedKFold, RollForward

__all__ = [
    "KNN",
    "OLS",
    "ROLES",
    "Holdout",
    "KFold",
    "LeaveOneOut",
    "Polynomial",
    "PurgedKFold",
    "Ridge",
    "RollForward",
    "Scaler",
    "backtest",
    "cooks_distance",
    "correlation",
    "cross_validate",
    "drift",
    "forecast_frame",
    "lags",
    "leverage",
    "line",
    "mae",
    "mape",
    "mase",
    "mean_forecast",
    "mse",
    "naive",
    "r2",
    "rmse",
    "rolling_mean",
    "rolling_std",
    "seasonal_naive",
    "smape",
    "sse",
    "standard_errors",
    "studentized_residuals",
]

ROLES: dict[str, Callable[..., Any]] = {
    "sse": sse,
    "mse": mse,
    "rmse": rmse,
    "mae": mae,
    "r2": r2,
    "correlation": correlation,
    "mape": mape,
    "smape": smape,
    "mase": mase,
    "line": line,
    "ols": OLS,
    "ridge": Ridge,
    "polynomial": Polynomial,
    "knn": KNN,
    "scaler": Scaler,
    "leverage": leverage,
    "studentized_residuals": studentized_residuals,
    "cooks_distance": cooks_distance,
    "standard_errors": standard_errors,
    "naive": naive,
    "mean_forecast": mean_forecast,
    "drift": drift,
    "seasonal_naive": seasonal_naive,
    "holdout": Holdout,
    "kfold": KFold,
    "leave_one_out": LeaveOneOut,
    "roll_forward": RollForward,
    "purged_kfold": PurgedKFold,
    "cross_validate": cross_validate,
    "backtest": backtest,
    "lags": lags,
    "rolling_mean": rolling_mean,
    "rolling_std": rolling_std,
    "forecast_frame": forecast_frame,
}
