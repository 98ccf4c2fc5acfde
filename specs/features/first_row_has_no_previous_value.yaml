claim: The first lag of each row is the value of the row before, so the first row has none.
cases: 20
given:
  y: random_walk(rows=integers(3, 30))
let:
  previous: lags(y, n_lags=1)[:, 0]
always:
  - is_nan(previous[0])
  - previous[1:] == y[:-1]
