claim: Shifting or rescaling a series moves its {role} alike.
roles: [lags, rolling_mean]
cases: 20
given:
  y: random_walk(rows=integers(15, 30), start=0)
  span: integers(2, 6)
  shift: one_of(10, -3, 0.5)
  scale: one_of(10, -1, 0.01, -2.5)
let:
  past_warm_up: role(y, span)[span:]
always:
  - role(y + shift, span)[span:] == past_warm_up + shift
  - role(y * scale, span)[span:] == past_warm_up * scale
