claim: Rescaling all the features alike changes no prediction of {role}.
roles: [ols, knn]
cases: 20
given:
  data: regression(rows=integers(15, 30), columns=integers(1, 4))
  scale: one_of(4, -1, 0.2, -2.5)
let:
  rescaled: role(data.X * scale, data.y)
always:
  - rescaled.predict(data.X_new * scale) == role(data.X, data.y).predict(data.X_new)
