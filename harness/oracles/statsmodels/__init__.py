"""statsmodels in each role that it has, with its known faults remedied (docs/oracles.md)."""

# The module whose ROLES holds each role. A spec pays only for the imports that it needs.
MODULES: dict[str, str] = {
    **dict.fromkeys(["sse", "mse", "rmse", "mae"], "metrics"),
    **dict.fromkeys(["correlation", "mean_forecast", "scaler"], "moments"),
    **dict.fromkeys(["line", "ols", "ridge", "polynomial"], "linear"),
    **dict.fromkeys(
        ["leverage", "studentized_residuals", "cooks_distance", "standard_errors"], "diagnostics"
    ),
    **dict.fromkeys(["naive", "seasonal_naive", "drift"], "forecasts"),
    "lags": "features",
}
