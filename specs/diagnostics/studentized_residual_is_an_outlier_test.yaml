claim: A studentised residual is the t statistic of a feature that singles out its row.
cases: 20
given:
  data: regression(rows=integers(15, 40), columns=integers(1, 3))
  row: integers(0, len(data.y) - 1)
let:
  marked: columns(data.X, range(len(data.y)) == row)
  effect: data.y[row] - ols(without(data.X, row), without(data.y, row)).predict(data.X)[row]
always:
  - studentized_residuals(data.X, data.y)[row] == effect / standard_errors(marked, data.y)[-1]
