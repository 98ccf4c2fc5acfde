claim: Leave-one-out is k-fold with as many folds as rows.
cases: 20
given:
  rows: integers(3, 20)
let:
  singles: leave_one_out(rows)
  folds: kfold(rows, n_splits=rows)
always:
  - sort(singles.test) == sort(folds.test)
  - all([same(sort(join(split.train, split.test)), range(rows)) for split in singles])
