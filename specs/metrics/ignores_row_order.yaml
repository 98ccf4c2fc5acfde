claim: The order of the rows does not change {role}.
roles: [sse, mse, rmse, mae, r2, correlation, mape, smape]
cases: 20
given:
  data: predictions(rows=integers(5, 30))
  order: permutation(len(data.y_true))
always:
  - role(data.y_true[order], data.y_pred[order]) == role(data.y_true, data.y_pred)
