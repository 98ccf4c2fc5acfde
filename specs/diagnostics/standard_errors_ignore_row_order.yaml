claim: The order of the rows changes no standard error.
cases: 20
given:
  data: regression(rows=integers(15, 30), columns=integers(1, 4))
  order: permutation(len(data.y))
always:
  - standard_errors(data.X[order], data.y[order]) == standard_errors(data.X, data.y)
