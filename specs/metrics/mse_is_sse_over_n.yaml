claim: MSE is SSE divided by the number of rows.
cases: 20
given:
  data: predictions(rows=integers(2, 40))
always:
  - mse(data.y_true, data.y_pred) == sse(data.y_true, data.y_pred) / len(data.y_true)
