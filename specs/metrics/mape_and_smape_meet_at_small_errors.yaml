claim: While no error is above 2% of its true value, MAPE and sMAPE are within 1.1% of each other.
cases: 20
given:
  y: uniform(rows=integers(2, 30), low=10, high=100)
  forecast: y * uniform(len(y), low=0.98, high=1.02)
always:
  - close(smape(y, forecast), mape(y, forecast), within=0.011 * mape(y, forecast))
