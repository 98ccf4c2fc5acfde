claim: Nothing after a forecast's origin can change it.
cases: 10
given:
  y: random_walk(rows=integers(15, 30))
  horizon: integers(1, 4)
never_peeks:
  series: y
  value: backtest(naive, y, initial=8, horizon=horizon)
