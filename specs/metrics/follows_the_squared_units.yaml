claim: Rescaling the data rescales {role} by the square.
roles: [sse, mse]
cases: 20
given:
  data: predictions(rows=integers(3, 30))
  scale: one_of(10, -1, 0.01, -2.5)
always:
  - role(scale * data.y_true, scale * data.y_pred) == scale**2 * role(data.y_true, data.y_pred)
