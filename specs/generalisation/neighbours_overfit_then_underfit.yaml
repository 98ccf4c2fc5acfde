claim: As k grows from 1, in-sample error rises, and out-of-sample error falls before it rises.
sweep:
  k: [1, 2, 5, 15, 30]
given:
  x: uniform(rows=50, low=-1, high=1)
  y: sin(4 * x) + normal(rows=50, sd=0.5)
  x_new: uniform(rows=50, low=-1, high=1)
  y_new: sin(4 * x_new) + normal(rows=50, sd=0.5)
let:
  model: knn(x, y, n_neighbors=k)
  in_sample_mse: mean((y - model.predict(x))**2)
  out_of_sample_mse: mean((y_new - model.predict(x_new))**2)
typically:
  - increasing(in_sample_mse)
  - out_of_sample_mse[k == 1] > out_of_sample_mse[k == 5]
  - out_of_sample_mse[k == 5] < out_of_sample_mse[k == 30]
