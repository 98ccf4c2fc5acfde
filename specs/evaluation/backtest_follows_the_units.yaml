claim: Shifting and rescaling a series moves a backtest of the naive forecast alike.
cases: 20
given:
  y: random_walk(rows=integers(10, 20), start=0)
  shift: one_of(10, -3, 0.5)
  scale: one_of(10, -1, 0.01, -2.5)
let:
  usual: backtest(naive, y, initial=5, horizon=2)
always:
  - backtest(naive, shift + scale * y, initial=5, horizon=2) == shift + scale * usual
