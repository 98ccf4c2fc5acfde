claim: As predictions get noisier, RMSE grows and correlation weakens.
sweep:
  noise: [0.25, 1, 4]
given:
  y: normal(rows=60)
  predicted: y + normal(rows=60, sd=noise)
let:
  root_mean_square: rmse(y, predicted)
  pearson_r: correlation(y, predicted)
typically:
  - increasing(root_mean_square)
  - decreasing(pearson_r)
