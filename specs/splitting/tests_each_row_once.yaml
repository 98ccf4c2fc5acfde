claim: "{role} tests each row exactly once, and never on a model that was trained on it."
roles: [kfold, purged_kfold]
cases: 20
given:
  rows: integers(10, 60)
  folds: integers(2, 8)
let:
  splits: role(rows, n_splits=folds)
always:
  - len(splits) == folds
  - sort(join(splits.test)) == range(rows)
  - all([all(split.test not in split.train) for split in splits])
