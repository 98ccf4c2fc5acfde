claim: Nothing after a forecast's origin can change it.
given:
  y: random_walk(rows=integers(20, 80))
never_peeks:                        # the subject gets the whole series, or it could not leak
  series: y
  value: backtest(naive, y, initial=10, horizon=3)
