claim: Moving the intercept or any coefficient of a least-squares fit raises its SSE.
cases: 20
given:
  data: regression(rows=integers(15, 40), columns=integers(1, 4))
  distance: numbers(0.01, 0.1)
let:
  residuals: data.y - ols(data.X, data.y).predict(data.X)
  design: columns(repeat(1, len(data.y)), data.X)
for_each:
  coefficient: range(width(design))
  move: [distance, -distance]
always:
  - sum((residuals - move * design[:, coefficient])**2) > sum(residuals**2)
