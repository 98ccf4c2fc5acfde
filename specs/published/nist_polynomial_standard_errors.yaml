claim: The standard errors on Pontius, Filip and Wampler 1 to 5 are those that NIST certifies.
for_each:
  name: ('Pontius', 'Filip', 'Wampler1', 'Wampler2', 'Wampler3', 'Wampler4', 'Wampler5')
  term: range(len(data.coefficients))
let:
  data: nist(name)
  errors: standard_errors(powers(data.X, len(data.coefficients) - 1), data.y)
always:
  - errors[term] == data.standard_errors[term]
