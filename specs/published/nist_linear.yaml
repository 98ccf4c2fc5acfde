claim: Least squares gives NIST's certified coefficients on Norris and Longley.
for_each:
  name: ('Norris', 'Longley')
let:
  data: nist(name)
  model: ols(data.X, data.y)
always:
  # As a ratio, so that the smallest coefficient is held to as many digits as the largest.
  - join(model.intercept, model.coef) / data.coefficients == 1
