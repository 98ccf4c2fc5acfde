claim: With k equal to the number of rows, kNN predicts their mean everywhere.
cases: 20
given:
  data: regression(rows=integers(5, 30), columns=integers(1, 4))
always:
  - knn(data.X, data.y, n_neighbors=len(data.y)).predict(data.X_new) == mean(data.y)
