claim: The order of the training rows changes no prediction of {role}.
roles: [ols, ridge, knn]
cases: 20
given:
  data: regression(rows=integers(15, 30), columns=integers(1, 4))
  order: permutation(len(data.y))
let:
  shuffled: role(data.X[order], data.y[order])
always:
  - shuffled.predict(data.X_new) == role(data.X, data.y).predict(data.X_new)
