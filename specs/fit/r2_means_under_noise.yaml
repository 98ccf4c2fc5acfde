claim: On a trend of step 2, R² averages 0.944, 0.509 and 0.214 at noise of 10, 40 and 80.
sweep:
  noise: [10, 40, 80]
given:
  data: trend(rows=40, step=2, noise=noise)
let:
  fit: line(data.x, data.y)
  r_squared: r2(data.y, fit.intercept + fit.slope * data.x)
on_average:
  - close(r_squared, [0.944, 0.509, 0.214], within=[0.01, 0.06, 0.06])
