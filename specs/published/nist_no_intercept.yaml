claim: Least squares through the origin gives NIST's certified slope on NoInt1 and NoInt2.
for_each:
  name: ('NoInt1', 'NoInt2')
let:
  data: nist(name)
always:
  - ols(data.X, data.y, fit_intercept=false).coef == data.coefficients
