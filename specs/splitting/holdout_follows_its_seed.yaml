claim: A seed repeats a shuffled hold-out, and another seed changes it.
cases: 20
given:
  rows: integers(100, 200)  # enough that two shuffles never match by chance
  seed: integers(0, 1000)
let:
  first: holdout(rows, shuffle=true, random_state=seed)[0]
  again: holdout(rows, shuffle=true, random_state=seed)[0]
  other: holdout(rows, shuffle=true, random_state=seed + 1)[0]
always:
  - same(sort(first.test), sort(again.test))
  - not same(sort(first.test), sort(other.test))
