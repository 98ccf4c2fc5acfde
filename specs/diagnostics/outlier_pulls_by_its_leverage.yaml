claim: An outlier pulls the line towards it in proportion to its leverage, so most at the edge.
cases: 20
given:
  data: regression(rows=integers(10, 40))
  jump: numbers(5, 20)
let:
  leverages: leverage(data.X)
  fitted: ols(data.X, data.y).predict(data.X)
  spoiled: replaced(data.y, row, data.y[row] + jump)
  pull: ols(data.X, spoiled).predict(data.X)[row] - fitted[row]
for_each:
  row: [argmin(leverages), argmax(leverages)]
always:
  - pull == jump * leverages[row]
