claim: Ridge with a penalty of 0 is ordinary least squares.
cases: 20
given:
  data: regression(rows=integers(15, 40), columns=integers(1, 4))
always:
  - ridge(data.X, data.y, alpha=0).predict(data.X_new) == ols(data.X, data.y).predict(data.X_new)
