claim: With no trend, the R² of a line through n points averages 1/(n − 1).
given:
  data: trend(rows=5, noise=1000, direction='none')
let:
  fit: line(data.x, data.y)
  r_squared: r2(data.y, fit.intercept + fit.slope * data.x)
on_average:
  - close(r_squared, 1 / (5 - 1), within=0.12)
