bind:
  mae: &long_frame
    call: utilsforecast.losses:mae
    args: frame(unique_id=0, y=y_true, model=y_pred), models=["model"]
    returns: result["model"].item()
  mse: {<<: *long_frame, call: utilsforecast.losses:mse}
  rmse: {<<: *long_frame, call: utilsforecast.losses:rmse}
  mape: {<<: *long_frame, call: utilsforecast.losses:mape}
  smape: {<<: *long_frame, call: utilsforecast.losses:smape, convention: half}
  mase:
    <<: *long_frame
    call: utilsforecast.losses:mase
    args:
      - frame(unique_id=0, y=y_true, model=y_pred)
      - models=["model"]
      - seasonality=period
      - train_df=frame(unique_id=0, ds=row_numbers(y_train), y=y_train)
