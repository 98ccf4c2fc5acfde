claim: One large error raises RMSE by more than it raises MAE.
cases: 20
given:
  y: normal(rows=integers(10, 40), sd=5)
  close_by: y + uniform(len(y), low=-1, high=1)
  spoiled: replaced(close_by, 0, y[0] + numbers(20, 100))
always:
  - rmse(y, spoiled) - rmse(y, close_by) > mae(y, spoiled) - mae(y, close_by) > 0
