claim: R² is 1 for a perfect prediction, 0 for the mean, and negative for anything worse.
cases: 20
given:
  y: normal(rows=integers(5, 40), mean=2)
always:
  - r2(y, y) == 1
  - r2(y, repeat(mean(y), len(y))) == 0
  - r2(y, y + 2 * std(y)) < 0
