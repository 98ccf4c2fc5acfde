claim: Roll-forward folds train only on rows before their test rows.
given:
  rows: integers(30, 300)
  gap: integers(0, 3)
for_each:
  split: roll_forward(rows, n_splits=5, gap=gap)
always:
  - max(split.train) + gap < min(split.test)
