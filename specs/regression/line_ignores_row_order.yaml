claim: The order of the points changes neither the slope nor the intercept.
cases: 20
given:
  x: normal(rows=integers(5, 30))
  y: x + normal(len(x))
  order: permutation(len(x))
let:
  fit: line(x, y)
  shuffled: line(x[order], y[order])
always:
  - shuffled.slope == fit.slope
  - shuffled.intercept == fit.intercept
