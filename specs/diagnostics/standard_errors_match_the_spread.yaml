claim: Estimates miss the true coefficients by as much as their standard errors say.
given:
  data: regression(rows=40, columns=15)
let:
  misses: (ols(data.X, data.y).coef - data.coef) / standard_errors(data.X, data.y)[1:]
  # Each miss follows Student's t, with 40 − 16 degrees of freedom.
  share_beyond_the_quartiles: mean(abs(misses) > t_quantile(0.75, 24))
on_average:
  - close(share_beyond_the_quartiles, 0.5, within=0.07)
