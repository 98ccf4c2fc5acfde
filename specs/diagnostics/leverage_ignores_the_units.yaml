claim: Shifting or rescaling each feature changes no leverage.
cases: 20
given:
  X: normal(rows=integers(15, 30), columns=integers(1, 4))
  shifts: uniform(width(X), low=-3, high=3)
  scales: uniform(width(X), low=0.2, high=5)
always:
  - leverage(X + shifts) == leverage(X)
  - leverage(X * scales) == leverage(X)
