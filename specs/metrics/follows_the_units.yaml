claim: Rescaling the data rescales {role} alike.
roles: [rmse, mae]
cases: 20
given:
  data: predictions(rows=integers(3, 30))
  scale: one_of(10, -1, 0.01, -2.5)
let:
  rescaled: role(scale * data.y_true, scale * data.y_pred)
always:
  - rescaled == abs(scale) * role(data.y_true, data.y_pred)
