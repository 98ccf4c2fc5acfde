claim: Roll-forward folds train only on rows before their test rows.
cases: 30
given:
  rows: integers(20, 200)
  folds: integers(2, 8)
for_each:
  split: roll_forward(rows, n_splits=folds)
always:
  - max(split.train) < min(split.test)
