claim: The rows kept for forecasting are the last of the whole table, and none is a training row.
cases: 20
given:
  data: regression(rows=integers(15, 40), columns=integers(1, 3))
  horizon: integers(1, 6)
let:
  frame: forecast_frame(data.X, data.y, horizon)
always:
  - frame.X_new == data.X[-horizon:]
  - frame.X == data.X[:-horizon]
  - frame.y == data.y[horizon:]
