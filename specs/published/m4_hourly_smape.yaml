claim: On M4 Hourly, naive and seasonal naive have the published sMAPE, 43.003% and 13.912%.
let:
  series: m4_hourly()
  plain: mean([smape(s.test, naive(s.train, 48)) for s in series])
  seasonal: mean([smape(s.test, seasonal_naive(s.train, 48, period=24)) for s in series])
always:
  - rounds_to(100 * plain, 43.003)
  - rounds_to(100 * seasonal, 13.912)
