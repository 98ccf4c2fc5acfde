claim: With no trend, the R² of a fitted line is near 0.
given:
  data: trend(rows=40, noise=40, direction='none')
let:
  fit: line(data.x, data.y)
  r_squared: r2(data.y, fit.intercept + fit.slope * data.x)
usually:
  at_least: 0.85
  expect:
    - 0 <= r_squared < 0.17  # true of 99.1% of samples
