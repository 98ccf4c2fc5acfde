claim: Shifting or rescaling the target moves the predictions of {role} alike.
roles: [ols, ridge, knn]
cases: 20
given:
  data: regression(rows=integers(15, 30), columns=integers(1, 4))
  shift: one_of(10, -3, 0.5)
  scale: one_of(10, -1, 0.01, -2.5)
let:
  predicted: role(data.X, data.y).predict(data.X_new)
always:
  - role(data.X, data.y + shift).predict(data.X_new) == predicted + shift
  - role(data.X, data.y * scale).predict(data.X_new) == predicted * scale
