claim: The order of the training rows changes no prediction of a polynomial.
cases: 20
given:
  x: uniform(rows=integers(20, 40), low=-1, high=1)
  y: sin(3 * x) + normal(len(x))
  degree: integers(1, 3)
  order: permutation(len(x))
always:
  - polynomial(x[order], y[order], degree).predict(x) == polynomial(x, y, degree).predict(x)
