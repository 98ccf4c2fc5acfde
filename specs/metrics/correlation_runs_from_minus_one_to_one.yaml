claim: Correlation lies from −1 to 1, and reaches each end on a straight line.
cases: 20
given:
  data: predictions(rows=integers(5, 40))
always:
  - -1 <= correlation(data.y_true, data.y_pred) <= 1
  - correlation(data.y_true, 2 * data.y_true) == 1
  - correlation(data.y_true, -data.y_true) == -1
