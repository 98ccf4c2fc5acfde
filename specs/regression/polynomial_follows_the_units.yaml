claim: A polynomial's predictions follow the units of y, and ignore those of x.
cases: 20
given:
  x: uniform(rows=integers(20, 40), low=-1, high=1)
  y: sin(3 * x) + normal(len(x))
  degree: integers(1, 3)
  shift: one_of(1, -0.5)
  scale: one_of(2, -1, -2.5)
let:
  fitted: polynomial(x, y, degree).predict(x)
always:
  - polynomial(x, shift + scale * y, degree).predict(x) == shift + scale * fitted
  - polynomial(shift + scale * x, y, degree).predict(shift + scale * x) == fitted
