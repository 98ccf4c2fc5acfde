claim: On random walks with no drift, {role} forecasts worse than naive does.
roles: [mean_forecast, drift]
given:
  walks: "[random_walk(rows=12) for walk in range(8)]"
let:
  error: mean([(y[6:] - role(y[:6], 6))**2 for y in walks])
  naive_error: mean([(y[6:] - naive(y[:6], 6))**2 for y in walks])
typically:
  - error > naive_error
