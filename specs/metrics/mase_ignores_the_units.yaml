claim: Shifting or rescaling the data and its history does not change MASE.
cases: 20
given:
  data: predictions(rows=integers(5, 30))
  history: normal(rows=integers(5, 30))
  shift: one_of(10, -3, 0.5)
  scale: one_of(10, -1, 0.01, -2.5)
let:
  score: mase(data.y_true, data.y_pred, history)
always:
  - mase(data.y_true + shift, data.y_pred + shift, history + shift) == score
  - mase(data.y_true * scale, data.y_pred * scale, history * scale) == score
