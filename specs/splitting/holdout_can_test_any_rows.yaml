claim: A shuffled hold-out can pick any rows to test.
cases: 1
given:
  first: integers(0, 1000000)
let:
  # A fair shuffle misses one of the six pairs on 170 seeds less than once in 10¹² runs.
  tested: >-
    [holdout(4, test_size=0.5, shuffle=true, random_state=first + n)[0].test for n in range(170)]
  pairs: unique(sum(2 ** tested, axis=1))  # one number for each set of rows
always:
  - len(pairs) == 6
