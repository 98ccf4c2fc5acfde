claim: On a long random walk, the naive forecast scores R² near 1.
given:
  y: random_walk(rows=2000)
let:
  score: r2(y[1:], one_step_ahead(naive, y))
usually:
  at_least: 0.95
  expect:
    - 0.97 < score < 1              # exactly 1 would mean that it saw the answer
