claim: The fitted slope averages the true step.
given:
  data: trend(rows=40, step=2, noise=10)
let:
  slope: line(data.x, data.y).slope
on_average:
  - close(slope, 2, within=0.045)
