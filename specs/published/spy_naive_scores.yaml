claim: On SPY closing prices from 2010 to 2018, the naive forecast has the known scores.
given:
  price: spy('2010-01-04', '2018-12-28').close
let:
  actual: price[1:]
  forecast: one_step_ahead(naive, price)
always:
  - rounds_to(sse(actual, forecast), 6330.3743)
  - rounds_to(rmse(actual, forecast), 1.672894)
  - rounds_to(mae(actual, forecast), 1.145756)
  - rounds_to(r2(actual, forecast), 0.998960)
  - rounds_to(mape(actual, forecast), 0.00649407)
  - rounds_to(smape(actual, forecast), 0.00649137)
plot:
  title: SPY and its naive forecast, over the last 60 trading days of 2018
  x_label: trading day
  y_label: closing price
  marks:
    actual: curve(range(60), actual[-60:])
    naive forecast: curve(range(60), forecast[-60:])
