claim: As predictions get noisier, RMSE grows and correlation weakens.
sweep:
  noise: [0.25, 1, 4]
given:
  y: normal(rows=60)
  predicted: y + normal(rows=60, sd=noise)
let:
  error: rmse(y, predicted)
  strength: correlation(y, predicted)
typically:
  - increasing(error)
  - decreasing(strength)
