claim: On a long random walk, the naive forecast scores R² near 1.
given:
  y: random_walk(rows=2000)
let:
  forecast: one_step_ahead(naive, y, every=50)
  r_squared: r2(y[1::50], forecast)
typically:
  - 0.98 < r_squared < 1  # exactly 1 would mean that it saw the answer
