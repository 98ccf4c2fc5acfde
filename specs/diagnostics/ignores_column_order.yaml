claim: The order of the features does not change {role}.
roles: [studentized_residuals, cooks_distance]
cases: 20
given:
  data: regression(rows=integers(15, 30), columns=integers(2, 4))
  order: permutation(width(data.X))
always:
  - role(data.X[:, order], data.y) == role(data.X, data.y)
