claim: On the houses, the standard errors of the intercept and slope are 26149.98 and 12.164967.
given:
  data: houses()
always:
  - rounds_to(standard_errors(data.area, data.price), [26149.98, 12.164967])
