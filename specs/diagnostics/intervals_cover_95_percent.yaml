claim: 95% confidence intervals cover the true coefficients 95% of the time.
given:
  data: regression(rows=40, columns=15)
let:
  reach: t_quantile(0.975, 24) * standard_errors(data.X, data.y)[1:]
  coverage: mean(abs(ols(data.X, data.y).coef - data.coef) <= reach)
on_average:
  - close(coverage, 0.95, within=0.04)
