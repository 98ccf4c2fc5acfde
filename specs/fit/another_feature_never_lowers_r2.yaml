claim: Another feature never lowers in-sample R², even one that only repeats the first with noise.
cases: 20
given:
  data: regression(rows=integers(15, 40), columns=integers(1, 3))
  extra: data.X[:, 0] + normal(len(data.y))
let:
  wider: columns(data.X, extra)
  before: r2(data.y, ols(data.X, data.y).predict(data.X))
  after: r2(data.y, ols(wider, data.y).predict(wider))
always:
  - after >= before
