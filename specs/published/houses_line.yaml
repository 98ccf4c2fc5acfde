claim: On the 47 houses, price is 71270.49245 + 134.525288·area, with R² 0.731004.
given:
  data: houses()
let:
  fit: line(data.area, data.price)
always:
  - rounds_to(fit.intercept, 71270.49245)
  - rounds_to(fit.slope, 134.525288)
  - rounds_to(r2(data.price, fit.intercept + fit.slope * data.area), 0.731004)
