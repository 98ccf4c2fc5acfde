bind:
  mae: {call: HydroErr:mae, args: [y_pred, y_true]}
  mse: {call: HydroErr:mse, args: [y_pred, y_true]}
  rmse: {call: HydroErr:rmse, args: [y_pred, y_true]}
  mape: {call: HydroErr:mape, args: [y_pred, y_true], convention: percent}
  smape: {call: HydroErr:smape2, args: [y_pred, y_true], convention: percent}
  r2: {call: HydroErr:r_squared, args: [y_pred, y_true], convention: squared_correlation}
  correlation: {call: HydroErr:pearson_r, args: [y_pred, y_true]}
  mase: {call: HydroErr:mase, args: [y_pred, y_true, m=period], convention: test_scaled}
