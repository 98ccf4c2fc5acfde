claim: A seed repeats the shuffle of {role}, and another seed changes it.
roles: [holdout, kfold]
cases: 20
given:
  rows: integers(100, 200)  # enough that two shuffles never match by chance
  seed: integers(0, 1000)
  step: one_of(1, 256, 65536)  # every digit of the seed counts
let:
  first: role(rows, shuffle=true, random_state=seed)[0]
  again: role(rows, shuffle=true, random_state=seed)[0]
  other: role(rows, shuffle=true, random_state=seed + step)[0]
always:
  - same(sort(first.test), sort(again.test))
  - not same(sort(first.test), sort(other.test))
