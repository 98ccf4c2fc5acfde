claim: Changing the future changes no forecast that is made from a roll-forward fold.
cases: 10
given:
  y: random_walk(rows=integers(20, 60))
  folds: integers(2, 6)
let:
  splits: roll_forward(len(y), n_splits=folds)
  origins: "[min(split.test) - 1 for split in splits]"
never_peeks:
  series: y
  value: "[mean(y[split.train]) for split in splits]"
  sees: origins[row]
