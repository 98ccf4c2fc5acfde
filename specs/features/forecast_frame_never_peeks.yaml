claim: No later row of the table can change a training row of the forecast frame.
cases: 10
given:
  data: regression(rows=integers(15, 40), columns=integers(1, 3))
  horizon: integers(1, 6)
never_peeks:
  series: data.X
  value: forecast_frame(data.X, data.y, horizon).X
