"""scikit-learn in each role that it has, with its known faults remedied (docs/oracles.md)."""

# The module whose ROLES holds each role. A spec pays only for the imports that it needs.
MODULES: dict[str, str] = {
    **dict.fromkeys(["sse", "mse", "rmse", "mae", "r2", "mape"], "metrics"),
    "correlation": "association",
    **dict.fromkeys(["line", "ols", "ridge", "polynomial"], "linear"),
    "knn": "neighbours",
    "scaler": "scaling",
    "mean_forecast": "forecasts",
    **dict.fromkeys(["holdout", "kfold", "leave_one_out", "roll_forward"], "splitters"),
    "cross_validate": "evaluation",
}
