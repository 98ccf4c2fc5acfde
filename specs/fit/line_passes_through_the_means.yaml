claim: The fitted line passes through the mean of x and the mean of y.
cases: 20
given:
  rows: integers(5, 40)
  x: normal(rows, mean=2)
  y: normal(rows, mean=5)
let:
  fit: line(x, y)
always:
  - fit.intercept + fit.slope * mean(x) == mean(y)
