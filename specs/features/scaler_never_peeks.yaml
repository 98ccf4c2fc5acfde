claim: A scaler learns from its training rows alone, so no later row can change an earlier z-score.
cases: 10
given:
  X: normal(rows=integers(20, 40), columns=integers(1, 3))
  training_rows: integers(5, 15)
never_peeks:
  series: X
  value: scaler(X[:training_rows]).transform(X)
  sees: where(row < training_rows, training_rows - 1, row)
