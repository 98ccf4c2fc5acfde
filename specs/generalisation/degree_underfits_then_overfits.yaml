claim: As the degree grows, out-of-sample error falls and then rises, while in-sample error falls.
sweep:
  degree: [1, 3, 5, 7, 9]
given:
  x: uniform(rows=18, low=-1, high=1)
  y: sin(3 * x) + normal(rows=18, sd=0.25)
  x_new: uniform(rows=100, low=-1, high=1)
  y_new: sin(3 * x_new) + normal(rows=100, sd=0.25)
let:
  model: polynomial(x, y, degree=degree)
  in_sample_mse: mean((y - model.predict(x))**2)
  out_of_sample_mse: mean((y_new - model.predict(x_new))**2)
typically:
  - out_of_sample_mse[degree == 1] > out_of_sample_mse[degree == 3]
  - out_of_sample_mse[degree == 3] < out_of_sample_mse[degree == 9]
  - decreasing(in_sample_mse)
