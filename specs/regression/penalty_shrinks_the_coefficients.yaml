claim: A larger ridge penalty shrinks the coefficients, and raises in-sample error.
cases: 20
sweep:
  penalty: [0.1, 1, 10, 100]
given:
  data: regression(rows=integers(15, 40), columns=3)
let:
  model: ridge(data.X, data.y, alpha=penalty)
  # A coefficient is the change in the prediction as its feature goes from 0 to 1.
  coefficients: model.predict(identity(3)) - model.predict(0 * identity(3))
  coefficient_norm: sqrt(sum(coefficients**2))
  in_sample_mse: mean((data.y - model.predict(data.X))**2)
always:
  - decreasing(coefficient_norm)
  - increasing(in_sample_mse)
