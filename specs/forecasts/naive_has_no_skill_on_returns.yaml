claim: On the returns of a random walk, the naive forecast scores R² near −1.
given:
  returns: 100 * diff(log(random_walk(rows=62, start=1000, sd=10)))  # in percent
let:
  r_squared: r2(returns[1:], one_step_ahead(naive, returns))
typically:
  - close(r_squared, -1, within=0.35)
