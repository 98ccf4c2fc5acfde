claim: Beyond its data a least-squares line keeps its course, and leaves the range of y.
cases: 20
given:
  data: trend(rows=40, step=2, noise=10)
let:
  far: ols(data.X, data.y).predict([-100, 20, 140])
always:
  - far[0] < min(data.y)
  - far[2] > max(data.y)
  - far[2] - far[1] == far[1] - far[0]
