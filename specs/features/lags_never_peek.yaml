claim: The lags of a row use only the rows before it.
cases: 10
given:
  y: random_walk(rows=integers(10, 40))
  count: integers(1, 4)
never_peeks:
  series: y
  value: lags(y, count)
  sees: past
