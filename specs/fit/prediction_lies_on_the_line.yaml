claim: A least-squares prediction lies on the fitted line.
cases: 20
given:
  data: trend(rows=40, step=2, noise=integers(10, 40))
  x_new: uniform(rows=1, low=42, high=50)
let:
  fit: line(data.x, data.y)
  prediction: ols(data.X, data.y).predict(x_new)
always:
  - prediction == fit.intercept + fit.slope * x_new
plot:
  title: A fitted line, and a prediction from it
  x_label: x
  y_label: y
  marks:
    data: points(data.x, data.y)
    fitted line: curve([0, 50], fit.intercept + fit.slope * [0, 50])
    prediction: points(x_new, prediction)
