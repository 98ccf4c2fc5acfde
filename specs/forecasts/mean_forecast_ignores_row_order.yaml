claim: The order of the rows does not change the mean forecast.
cases: 20
given:
  y: random_walk(rows=integers(3, 30))
  order: permutation(len(y))
always:
  - mean_forecast(y[order], horizon=2) == mean_forecast(y, horizon=2)
