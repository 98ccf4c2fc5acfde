claim: Rescaling the features, and the penalty by the square, changes no prediction of ridge.
cases: 20
given:
  data: regression(rows=integers(15, 30), columns=integers(1, 4))
  scale: one_of(4, -1, 0.2, -2.5)
let:
  rescaled: ridge(data.X * scale, data.y, alpha=2 * scale**2)
always:
  - rescaled.predict(data.X_new * scale) == ridge(data.X, data.y, alpha=2).predict(data.X_new)
