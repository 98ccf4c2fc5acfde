claim: Reordering the rows reorders their leverages alike.
cases: 20
given:
  X: normal(rows=integers(15, 30), columns=integers(1, 4))
  order: permutation(len(X))
always:
  - leverage(X[order]) == leverage(X)[order]
