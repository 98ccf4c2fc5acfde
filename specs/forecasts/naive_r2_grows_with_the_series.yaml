claim: The longer a random walk, the nearer to 1 is the R² of the naive forecast.
sweep:
  rows: [100, 1000]
given:
  y: random_walk(rows)
let:
  spacing: rows // 20
  r_squared: r2(y[1::spacing], one_step_ahead(naive, y, every=spacing))
typically:
  - increasing(r_squared)
  - close(r_squared, [0.916, 0.992], within=[0.07, 0.007])
