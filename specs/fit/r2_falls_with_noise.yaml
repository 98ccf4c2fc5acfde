claim: With the trend fixed, R² falls as the noise around it grows.
sweep:
  noise: [10, 40, 80]
given:
  data: trend(rows=40, step=2, noise=noise)
let:
  r_squared: r2(data.y, ols(data.X, data.y).predict(data.X))
typically:
  - decreasing(r_squared)
  - r_squared[noise == 10] > 0.9
  - r_squared[noise == 80] < 0.4
