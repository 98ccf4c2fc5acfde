claim: Standardising the features changes no least-squares prediction.
cases: 20
given:
  data: regression(rows=integers(15, 40), columns=integers(1, 4))
let:
  z: scaler(data.X)
  plain: ols(data.X, data.y).predict(data.X_new)
  standardised: ols(z.transform(data.X), data.y).predict(z.transform(data.X_new))
always:
  - standardised == plain
