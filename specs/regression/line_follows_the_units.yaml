claim: Shifting or rescaling either axis moves the fitted line with the points.
cases: 20
given:
  x: normal(rows=integers(8, 30))
  y: x + normal(len(x))
  shift: one_of(5, -3, 0.5)
  scale: one_of(10, -1, 0.5, -2.5)
let:
  fit: line(x, y)
  new_y: line(x, shift + scale * y)
  new_x: line(shift + scale * x, y)
always:
  - new_y.slope == scale * fit.slope
  - new_y.intercept == shift + scale * fit.intercept
  - new_x.slope == fit.slope / scale
  - new_x.intercept == fit.intercept - shift * fit.slope / scale
