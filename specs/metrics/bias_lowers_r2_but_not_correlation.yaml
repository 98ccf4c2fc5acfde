claim: As a prediction's bias grows, R² falls while correlation stays at 1.
cases: 20
sweep:
  bias: [0, 0.5, 1, 1.5]
given:
  y: normal(rows=integers(10, 40))
let:
  r_squared: r2(y, y + bias)
  pearson_r: correlation(y, y + bias)
always:
  - decreasing(r_squared)
  - pearson_r == 1
