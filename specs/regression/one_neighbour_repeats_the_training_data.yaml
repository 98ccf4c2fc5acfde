claim: With k = 1, kNN reproduces its training data.
cases: 20
given:
  data: regression(rows=integers(5, 30), columns=integers(2, 4))
always:
  - knn(data.X, data.y, n_neighbors=1).predict(data.X) == data.y
