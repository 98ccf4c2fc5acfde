claim: Least-squares residuals sum to 0, and are orthogonal to every feature.
cases: 20
given:
  data: regression(rows=integers(15, 40), columns=integers(1, 4))
let:
  fitted: ols(data.X, data.y).predict(data.X)
always:
  - sum(fitted) == sum(data.y)
  - fitted @ data.X == data.y @ data.X
