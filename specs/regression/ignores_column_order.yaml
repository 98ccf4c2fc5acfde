claim: The order of the features changes no prediction of {role}.
roles: [ols, ridge, knn]
cases: 20
given:
  data: regression(rows=integers(15, 30), columns=integers(2, 4))
  order: permutation(width(data.X))
let:
  reordered: role(data.X[:, order], data.y)
always:
  - reordered.predict(data.X_new[:, order]) == role(data.X, data.y).predict(data.X_new)
