claim: Shifting or stretching each column changes no z-score.
cases: 20
given:
  X: normal(rows=integers(8, 30), columns=integers(1, 4))
  shifts: uniform(width(X), low=-5, high=5)
  scales: uniform(width(X), low=0.2, high=5)
let:
  z: scaler(X).transform(X)
always:
  - scaler(X + shifts).transform(X + shifts) == z
  - scaler(X * scales).transform(X * scales) == z
