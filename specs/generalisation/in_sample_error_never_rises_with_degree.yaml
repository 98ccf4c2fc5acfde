claim: A polynomial of higher degree never fits its own rows worse.
cases: 20
sweep:
  degree: [1, 2, 3, 4, 5]
given:
  x: uniform(rows=integers(20, 40), low=-1, high=1)
  y: sin(3 * x) + normal(len(x), sd=0.3)
let:
  in_sample_mse: mean((y - polynomial(x, y, degree=degree).predict(x))**2)
always:
  - never_rises(in_sample_mse)
