claim: As the training set grows, in-sample and out-of-sample error close in on the noise variance.
sweep:
  rows: [12, 30, 400]
given:
  data: regression(rows, columns=8, noise=1, new_rows=400)
let:
  model: ols(data.X, data.y)
  in_sample: mean((data.y - model.predict(data.X))**2)
  out_of_sample: mean((data.y_new - model.predict(data.X_new))**2)
  gap: out_of_sample - in_sample
typically:
  - decreasing(gap)
  - close(in_sample[rows == 400], 1, within=0.2)
  - close(out_of_sample[rows == 400], 1, within=0.2)
