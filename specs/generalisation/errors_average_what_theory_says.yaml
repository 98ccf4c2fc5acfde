claim: >
  With n = 30 rows of p = 5 Gaussian features and noise of variance 1, MSE averages (n − p − 1)/n
  in sample, and (1 + 1/n)(n − 2)/(n − p − 2) out of sample.
given:
  data: regression(rows=30, columns=5, noise=1, new_rows=200)
let:
  model: ols(data.X, data.y)
  in_sample_mse: mean((data.y - model.predict(data.X))**2)
  out_of_sample_mse: mean((data.y_new - model.predict(data.X_new))**2)
on_average:
  - close(in_sample_mse, 0.800, within=0.13)
  - close(out_of_sample_mse, 1.258, within=0.16)
