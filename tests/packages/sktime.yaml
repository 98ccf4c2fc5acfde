bind:
  naive: &forecaster
    call: sktime.forecasting.naive:NaiveForecaster
    args: [strategy="last"]
    fit: fit(series(y))
    predict: predict(fh=steps(horizon))
  mean_forecast: {<<: *forecaster, args: [strategy="mean"]}
  drift: {<<: *forecaster, args: [strategy="drift"]}
  seasonal_naive: {<<: *forecaster, args: [strategy="last", sp=period]}
  mape: sktime.performance_metrics.forecasting:mean_absolute_percentage_error
  smape:
    call: sktime.performance_metrics.forecasting:mean_absolute_percentage_error
    args: [y_true, y_pred, symmetric=True]
  mase:
    call: sktime.performance_metrics.forecasting:mean_absolute_scaled_error
    args: [y_true, y_pred, y_train=y_train, sp=period]
