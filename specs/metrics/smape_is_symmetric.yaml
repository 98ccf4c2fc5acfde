claim: Swapping the true and the predicted values does not change sMAPE.
cases: 20
given:
  data: predictions(rows=integers(3, 30))
always:
  - smape(data.y_true, data.y_pred) == smape(data.y_pred, data.y_true)
