claim: Without noise, least squares recovers the true values, and R² is 1.
cases: 20
given:
  data: regression(rows=integers(15, 40), columns=integers(1, 4), noise=0)
where:
  - std(data.y) > 0.5
let:
  model: ols(data.X, data.y)
always:
  - model.predict(data.X_new) == data.y_new
  - r2(data.y, model.predict(data.X)) == 1
