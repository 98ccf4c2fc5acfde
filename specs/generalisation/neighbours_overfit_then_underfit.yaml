claim: As k grows from 1, kNN's in-sample error rises, and its out-of-sample error falls, then rises.
sweep:
  k: [1, 2, 5, 15, 30]
given:
  x: uniform(rows=50, low=-1, high=1)
  y: sin(4 * x) + normal(rows=50, sd=0.5)
  x_new: uniform(rows=50, low=-1, high=1)
  y_new: sin(4 * x_new) + normal(rows=50, sd=0.5)
let:
  model: knn(x, y, n_neighbors=k)
  in_sample: mean((y - model.predict(x))**2)
  out_of_sample: mean((y_new - model.predict(x_new))**2)
typically:
  - increasing(in_sample)
  - out_of_sample[k == 1] > out_of_sample[k == 5]
  - out_of_sample[k == 5] < out_of_sample[k == 30]
