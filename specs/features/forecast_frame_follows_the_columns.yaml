claim: Reordering, shifting and rescaling the columns of a table does the same to its frame.
cases: 20
given:
  data: regression(rows=integers(15, 40), columns=integers(2, 4))
  order: permutation(width(data.X))
  shift: one_of(10, -3, 0.5)
  scale: one_of(10, -1, 0.01, -2.5)
let:
  frame: forecast_frame(data.X, data.y, horizon=3)
  changed: forecast_frame(shift + scale * data.X[:, order], data.y, horizon=3)
always:
  - changed.X == shift + scale * frame.X[:, order]
  - changed.X_new == shift + scale * frame.X_new[:, order]
  - changed.y == frame.y
