claim: Shifting the target changes no test error, and rescaling it rescales each by the square.
cases: 10
given:
  data: regression(rows=integers(20, 30), columns=2)
  shift: one_of(10, -3, 0.5)
  scale: one_of(10, -1, 0.5, -2.5)
let:
  splits: kfold(len(data.y), n_splits=3)
  usual: cross_validate(ridge, data.X, data.y, splits)
always:
  - cross_validate(ridge, data.X, shift + scale * data.y, splits) == scale**2 * usual
