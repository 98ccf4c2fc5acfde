claim: As the training set grows, in-sample and out-of-sample error close in on the noise variance.
sweep:
  rows: [14, 40, 400]
given:
  data: regression(rows, columns=8, noise=1, new_rows=400)
let:
  model: ols(data.X, data.y)
  in_sample_mse: mean((data.y - model.predict(data.X))**2)
  out_of_sample_mse: mean((data.y_new - model.predict(data.X_new))**2)
  gap: out_of_sample_mse - in_sample_mse
typically:
  - decreasing(gap)
  - close(in_sample_mse[rows == 400], 1, within=0.2)
  - close(out_of_sample_mse[rows == 400], 1, within=0.2)
