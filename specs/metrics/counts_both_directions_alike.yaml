claim: Errors of opposite sign cancel in a plain mean, but {role} counts both alike.
roles: [sse, mse, rmse, mae]
cases: 20
given:
  y: normal(rows=integers(2, 20), sd=5)
  errors: uniform(len(y), low=1, high=3)
let:
  actual: join(y, y)
  too_high: actual + join(errors, errors)
  mixed: actual + join(errors, -errors)
always:
  - mean(mixed) == mean(actual)
  - role(actual, mixed) == role(actual, too_high)
  - role(actual, mixed) > 0
