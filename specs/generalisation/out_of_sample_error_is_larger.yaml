claim: A model's error on new rows exceeds its error on the rows that it was fitted to.
given:
  data: regression(rows=30, columns=5, noise=1, new_rows=100)
let:
  model: ols(data.X, data.y)
  in_sample_mse: mse(data.y, model.predict(data.X))
  out_of_sample_mse: mse(data.y_new, model.predict(data.X_new))
typically:
  - in_sample_mse < out_of_sample_mse
  - in_sample_mse < 1 < out_of_sample_mse  # the variance of the noise lies between them
