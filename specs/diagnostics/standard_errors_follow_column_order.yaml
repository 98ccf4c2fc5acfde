claim: Reordering the features reorders their standard errors alike, after the intercept's.
cases: 20
given:
  data: regression(rows=integers(15, 30), columns=integers(2, 4))
  order: permutation(width(data.X))
always:
  - standard_errors(data.X[:, order], data.y) == standard_errors(data.X, data.y)[join(0, order + 1)]
