claim: MAPE counts the same error for more when the true value is the smaller of the two.
cases: 20
given:
  low: uniform(rows=integers(2, 30), low=1, high=10)
  high: low + uniform(len(low), low=2, high=10)
always:
  - mape(low, high) > mape(high, low)
