claim: Least squares predicts what scikit-learn and statsmodels predict.
given:
  data: regression(rows=integers(10, 60), columns=integers(1, 5))
agrees:                             # the same expression, under each oracle
  value: ols(data.X, data.y).predict(data.X_new)
  with: [scikit-learn, statsmodels]
