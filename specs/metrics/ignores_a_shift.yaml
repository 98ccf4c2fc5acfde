claim: Adding one number to the true and the predicted values does not change {role}.
roles: [sse, mse, rmse, mae, r2, correlation]
cases: 20
given:
  data: predictions(rows=integers(5, 30))
  shift: one_of(10, -3, 0.5)
always:
  - role(data.y_true + shift, data.y_pred + shift) == role(data.y_true, data.y_pred)
