claim: Shifting each feature changes no prediction of {role}.
roles: [ols, ridge, knn]
cases: 20
given:
  data: regression(rows=integers(15, 30), columns=integers(1, 4))
  shifts: uniform(width(data.X), low=-3, high=3)
let:
  shifted: role(data.X + shifts, data.y)
always:
  - shifted.predict(data.X_new + shifts) == role(data.X, data.y).predict(data.X_new)
