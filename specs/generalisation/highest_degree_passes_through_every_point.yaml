claim: A polynomial of degree n − 1 passes through all of n points, so its in-sample error is 0.
cases: 20
given:
  y: normal(rows=integers(2, 7))
  x: linspace(-1, 1, len(y))
always:
  - polynomial(x, y, degree=len(y) - 1).predict(x) == y
