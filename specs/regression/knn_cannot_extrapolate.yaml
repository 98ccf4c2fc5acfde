claim: Beyond its data kNN is flat, and it never leaves the range of y.
cases: 20
given:
  data: trend(rows=40, step=2, noise=10)
  k: integers(1, 8)
let:
  model: knn(data.X, data.y, n_neighbors=k)
always:
  - model.predict([45, -5]) == model.predict([100, -60])
  - min(data.y) <= model.predict(linspace(-60, 100, 30)) <= max(data.y)
