claim: Shifting and stretching the features or the target does not change {role}.
roles: [studentized_residuals, cooks_distance]
cases: 20
given:
  data: regression(rows=integers(15, 30), columns=integers(1, 3))
  shift: one_of(3, -2, 0.5)
  scale: one_of(10, 0.5, 2.5)
let:
  usual: role(data.X, data.y)
always:
  - role(shift + scale * data.X, data.y) == usual
  - role(data.X, shift + scale * data.y) == usual
