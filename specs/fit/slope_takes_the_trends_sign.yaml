claim: The fitted slope takes the sign of the trend.
given:
  rising: trend(rows=40, step=2, noise=40, direction='positive')
  falling: trend(rows=40, step=2, noise=40, direction='negative')
usually:
  at_least: 0.8
  expect:
    - line(rising.x, rising.y).slope > 0
    - line(falling.x, falling.y).slope < 0
