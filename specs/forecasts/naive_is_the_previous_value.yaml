claim: The naive forecast of each row is the value of the row before.
cases: 20
given:
  y: random_walk(rows=integers(20, 40))
let:
  forecast: one_step_ahead(naive, y)
always:
  - forecast == y[:-1]
  - naive(y, horizon=3) == repeat(y[-1], 3)
plot:
  title: The naive forecast trails its series by one row
  x_label: row
  y_label: value
  marks:
    series: curve(range(len(y)), y)
    naive forecast: curve(range(1, len(y)), forecast)
