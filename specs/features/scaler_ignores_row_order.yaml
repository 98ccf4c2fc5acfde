claim: The order of the training rows changes no z-score.
cases: 20
given:
  X: normal(rows=integers(8, 30), columns=integers(1, 4))
  order: permutation(len(X))
always:
  - scaler(X[order]).transform(X) == scaler(X).transform(X)
