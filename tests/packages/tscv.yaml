bind:
  kfold: tscv:GapKFold
  leave_one_out: {call: tscv:GapLeavePOut, args: [p=1]}
  purged_kfold:
    call: tscv:GapKFold
    args: [n_splits, gap_before=label_span, gap_after=label_span + embargo]
  roll_forward:
    call: tscv:GapWalkForward
    args: [n_splits, max_train_size, test_size, gap_size=gap]
