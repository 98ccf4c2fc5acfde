claim: On M4 Hourly, naive and seasonal naive have the published MASE, 11.608 and 1.193.
let:
  series: m4_hourly()
  plain: mean([mase(s.test, naive(s.train, 48), s.train, period=24) for s in series])
  seasonal: >
    mean([mase(s.test, seasonal_naive(s.train, 48, period=24), s.train, period=24) for s in series])
always:
  - rounds_to(plain, 11.608)
  - rounds_to(seasonal, 1.193)
