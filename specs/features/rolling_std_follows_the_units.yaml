claim: Shifting a series does not change its rolling_std, and rescaling it rescales that alike.
cases: 20
given:
  y: normal(rows=integers(15, 30))
  window: integers(4, 8)
  shift: one_of(10, -3, 0.5)
  scale: one_of(10, -1, 0.01, -2.5)
let:
  past_warm_up: rolling_std(y, window)[window:]
always:
  - rolling_std(y + shift, window)[window:] == past_warm_up
  - rolling_std(y * scale, window)[window:] == past_warm_up * abs(scale)
