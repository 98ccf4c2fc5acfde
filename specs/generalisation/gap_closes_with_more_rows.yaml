claim: The gap between out-of-sample and in-sample error closes as the training set grows.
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
  - gap[rows == 400] < 0.2
