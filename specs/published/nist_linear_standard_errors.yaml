claim: The standard errors on Norris and Longley are those that NIST certifies.
for_each:
  name: ('Norris', 'Longley')
let:
  data: nist(name)
always:
  - standard_errors(data.X, data.y) / data.standard_errors == 1
