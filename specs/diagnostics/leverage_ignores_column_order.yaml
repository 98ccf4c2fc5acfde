claim: The order of the features changes no leverage.
cases: 20
given:
  X: normal(rows=integers(15, 30), columns=integers(2, 4))
  order: permutation(width(X))
always:
  - leverage(X[:, order]) == leverage(X)
