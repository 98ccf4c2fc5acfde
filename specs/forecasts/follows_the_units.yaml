claim: Shifting or rescaling a series moves its {role} forecast alike.
roles: [naive, mean_forecast, drift]
cases: 20
given:
  y: random_walk(rows=integers(5, 30), start=0)
  horizon: integers(1, 6)
  shift: one_of(10, -3, 0.5)
  scale: one_of(10, -1, 0.01, -2.5)
always:
  - role(y + shift, horizon) == role(y, horizon) + shift
  - role(y * scale, horizon) == role(y, horizon) * scale
