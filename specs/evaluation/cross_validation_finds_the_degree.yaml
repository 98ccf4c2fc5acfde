claim: The degree with the least mean test error is usually the true one, 2, or the next above it.
sweep:
  degree: [1, 2, 3, 5]
given:
  x: uniform(rows=24, low=-1, high=1)
  y: 3 * x**2 + normal(rows=24, sd=0.3)
let:
  test_mse: mean(cross_validate(polynomial(degree=degree), x, y, kfold(24, n_splits=3)))
usually:
  at_least: 0.6
  expect:
    - degree[argmin(test_mse)] in [2, 3]
