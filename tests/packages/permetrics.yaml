bind:
  mae: {call: permetrics:RegressionMetric, returns: MAE()}
  mse: {call: permetrics:RegressionMetric, returns: MSE()}
  rmse: {call: permetrics:RegressionMetric, returns: RMSE()}
  r2: {call: permetrics:RegressionMetric, returns: R2()}
  correlation: {call: permetrics:RegressionMetric, returns: PCC()}
  mape: {call: permetrics:RegressionMetric, returns: MAPE()}
  smape: {call: permetrics:RegressionMetric, returns: SMAPE(), convention: percent}
  mase:
    call: permetrics:RegressionMetric
    args: [y_true, y_pred]
    returns: MASE(m=period)
    convention: test_scaled
