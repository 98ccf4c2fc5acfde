claim: A slope's standard error ignores shifts, and has the units of the target over its feature's.
cases: 20
given:
  data: regression(rows=integers(15, 30), columns=integers(1, 3))
  shift: one_of(3, -2, 0.5)
  scale: one_of(10, -1, 0.5, -2.5)
let:
  usual: standard_errors(data.X, data.y)
always:
  - standard_errors(data.X, shift + scale * data.y) == usual * abs(scale)
  - standard_errors(shift + scale * data.X, data.y)[1:] == usual[1:] / abs(scale)
