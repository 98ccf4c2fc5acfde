claim: Cook's distance measures how far the fitted values move on refitting without the row.
cases: 20
given:
  data: regression(rows=integers(15, 40), columns=integers(1, 3))
  row: integers(0, len(data.y) - 1)
let:
  coefficients: width(data.X) + 1
  fitted: ols(data.X, data.y).predict(data.X)
  refitted: ols(without(data.X, row), without(data.y, row)).predict(data.X)
  variance: sum((data.y - fitted)**2) / (len(data.y) - coefficients)
always:
  - cooks_distance(data.X, data.y)[row] == sum((fitted - refitted)**2) / (coefficients * variance)
