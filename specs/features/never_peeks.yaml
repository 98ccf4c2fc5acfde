claim: No later row can change a row of {role}.
roles: [rolling_mean, rolling_std]
cases: 10
given:
  y: random_walk(rows=integers(15, 40), start=0)
  window: integers(3, 8)
never_peeks:
  series: y
  value: role(y, window)
