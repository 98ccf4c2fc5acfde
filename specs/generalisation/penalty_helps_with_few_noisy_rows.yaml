claim: With few noisy rows, a moderate ridge penalty lowers out-of-sample error.
sweep:
  penalty: [0.01, 5]
given:
  data: regression(rows=12, columns=8, noise=3, new_rows=100)
let:
  predicted: ridge(data.X, data.y, alpha=penalty).predict(data.X_new)
  out_of_sample_mse: mean((data.y_new - predicted)**2)
typically:
  - decreasing(out_of_sample_mse)
