claim: For least squares, a row's leave-one-out error is its residual over 1 − its leverage.
cases: 10
given:
  data: regression(rows=integers(10, 14), columns=integers(1, 2))
let:
  splits: leave_one_out(len(data.y))
  residuals: data.y - ols(data.X, data.y).predict(data.X)
  errors: residuals / (1 - leverage(data.X))
always:
  - cross_validate(ols, data.X, data.y, splits) == errors[join(splits.test)]**2
