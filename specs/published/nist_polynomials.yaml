claim: A polynomial fit gives NIST's certified coefficients on Pontius, Filip and Wampler 1 to 5.
for_each:
  name: ('Pontius', 'Filip', 'Wampler1', 'Wampler2', 'Wampler3', 'Wampler4', 'Wampler5')
let:
  data: nist(name)
  model: polynomial(data.X, data.y, degree=len(data.coefficients) - 1)
always:
  # As a ratio, so that the smallest coefficient is held to as many digits as the largest.
  - model.coef / data.coefficients == 1
