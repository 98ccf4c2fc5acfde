claim: Shuffled k-fold can put any rows in one fold.
cases: 1
given:
  first: integers(0, 1000000)
let:
  # A fair shuffle misses one of the three pairings on 75 seeds less than once in 10¹² runs.
  folds: >-
    [kfold(4, n_splits=2, shuffle=true, random_state=first + n)[0].test for n in range(75)]
  # The first fold's rows add up to 1 or 5, to 2 or 4, or to 3, by who is paired with row 0.
  pairings: unique(abs(sum(folds, axis=1) - 3))
always:
  - len(pairings) == 3
