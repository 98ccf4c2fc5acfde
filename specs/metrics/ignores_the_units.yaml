claim: Rescaling the data does not change {role}.
roles: [r2, correlation, mape, smape]
cases: 20
given:
  data: predictions(rows=integers(5, 30))
  scale: one_of(10, -1, 0.01, -2.5)
always:
  - role(scale * data.y_true, scale * data.y_pred) == role(data.y_true, data.y_pred)
