claim: A 60/40 or 70/30 hold-out puts each row on exactly one side, in about those shares.
cases: 20
given:
  rows: integers(10, 200)
for_each:
  share: [0.4, 0.3]
  split: holdout(rows, test_size=share)
always:
  - sort(join(split.train, split.test)) == range(rows)
  - close(len(split.test), share * rows, within=1)
