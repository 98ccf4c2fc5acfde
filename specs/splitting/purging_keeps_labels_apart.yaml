claim: Purged k-fold trains on just the rows whose labels cannot overlap those of its test rows.
cases: 20
given:
  rows: integers(30, 60)
  span: integers(1, 4)
let:
  row: range(rows)
  is_clear: row < min(split.test) - span or row > max(split.test) + span
for_each:
  split: purged_kfold(rows, n_splits=4, label_span=span)
always:
  - sort(split.train) == row[is_clear]
