claim: Each split is scored on its own, so reversing the splits reverses the scores.
cases: 10
given:
  data: regression(rows=integers(20, 30), columns=2)
let:
  splits: kfold(len(data.y), n_splits=3)
  usual: cross_validate(ridge, data.X, data.y, splits)
always:
  - cross_validate(ridge, data.X, data.y, splits[::-1]) == usual[::-1]
