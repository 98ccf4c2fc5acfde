claim: Reordering the rows reorders {role} alike.
roles: [studentized_residuals, cooks_distance]
cases: 20
given:
  data: regression(rows=integers(15, 30), columns=integers(1, 3))
  order: permutation(len(data.y))
always:
  - role(data.X[order], data.y[order]) == role(data.X, data.y)[order]
