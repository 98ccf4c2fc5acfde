claim: MAE never exceeds RMSE.
cases: 30
given:
  data: predictions(rows=integers(2, 40))
always:
  - mae(data.y_true, data.y_pred) <= rmse(data.y_true, data.y_pred)
