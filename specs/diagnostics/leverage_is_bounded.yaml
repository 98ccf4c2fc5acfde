claim: With n rows and p features, leverages lie from 1/n to 1, and sum to p + 1.
cases: 20
given:
  X: normal(rows=integers(10, 40), columns=integers(1, 4), mean=1)
let:
  leverages: leverage(X)
always:
  - 1 / len(X) <= leverages <= 1
  - sum(leverages) == width(X) + 1
