claim: Reordering the columns reorders their z-scores alike.
cases: 20
given:
  X: normal(rows=integers(8, 30), columns=integers(2, 4))
  order: permutation(width(X))
always:
  - scaler(X[:, order]).transform(X[:, order]) == scaler(X).transform(X)[:, order]
