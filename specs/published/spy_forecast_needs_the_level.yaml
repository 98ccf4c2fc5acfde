claim: A 23-day forecast of SPY scores R² 0.984 with the price as a feature, and 0.074 without.
given:
  day: spy('2010-01-04', '2018-12-28')
let:
  daily_range: 100 * (day.high - day.low) / day.close
  daily_change: 100 * (day.close - day.open) / day.open
  moves: columns(daily_range, daily_change)[:-23]
  moves_and_level: columns(moves, day.close[:-23])
  future: day.close[23:]
always:
  - rounds_to(r2(future, ols(moves_and_level, future).predict(moves_and_level)), 0.984)
  - rounds_to(r2(future, ols(moves, future).predict(moves)), 0.074)
