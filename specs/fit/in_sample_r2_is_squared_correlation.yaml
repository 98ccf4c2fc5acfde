claim: The in-sample R² of least squares is the squared correlation of fitted and actual values.
cases: 20
given:
  data: regression(rows=integers(20, 40), columns=integers(2, 4))
let:
  fitted: ols(data.X, data.y).predict(data.X)
always:
  - r2(data.y, fitted) == correlation(data.y, fitted)**2
plot:
  title: Predicted against actual
  x_label: actual
  y_label: predicted
  marks:
    rows: points(data.y, fitted)
    a perfect prediction: curve([min(data.y), max(data.y)], [min(data.y), max(data.y)])
