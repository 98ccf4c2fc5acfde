claim: Shifting or rescaling a series moves its seasonal_naive forecast alike.
cases: 20
given:
  y: random_walk(rows=integers(10, 30), start=0)
  horizon: integers(1, 10)
  period: integers(2, 7)
  shift: one_of(10, -3, 0.5)
  scale: one_of(10, -1, 0.01, -2.5)
let:
  forecast: seasonal_naive(y, horizon, period)
always:
  - seasonal_naive(y + shift, horizon, period) == forecast + shift
  - seasonal_naive(y * scale, horizon, period) == forecast * scale
