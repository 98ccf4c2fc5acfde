claim: With the trend fixed, R² falls as the noise around it grows.
sweep:
  noise: [10, 40, 80]
given:
  data: trend(rows=40, step=2, noise=noise)
let:
  score: r2(data.y, ols(data.X, data.y).predict(data.X))
on_average:
  - decreasing(score)
