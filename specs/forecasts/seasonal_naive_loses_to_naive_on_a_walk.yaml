claim: On random walks with no season, seasonal_naive forecasts worse than naive does.
given:
  walks: "[random_walk(rows=12) for walk in range(8)]"
let:
  error: mean([(y[8:] - seasonal_naive(y[:8], 4, period=7))**2 for y in walks])
  naive_error: mean([(y[8:] - naive(y[:8], 4))**2 for y in walks])
typically:
  - error > naive_error
