claim: No row after a roll-forward fold can change that fold's score.
cases: 5
given:
  data: regression(rows=integers(40, 60), columns=2)
let:
  splits: roll_forward(len(data.y), n_splits=3)
  ends: "[max(split.test) for split in splits]"
never_peeks:
  series: data.X
  value: cross_validate(ridge, data.X, data.y, splits)
  sees: ends[row]
