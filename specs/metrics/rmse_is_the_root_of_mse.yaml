claim: RMSE is the square root of MSE.
cases: 20
given:
  data: predictions(rows=integers(2, 40))
always:
  - rmse(data.y_true, data.y_pred)**2 == mse(data.y_true, data.y_pred)
