claim: On the houses, polynomials of degree 1, 4 and 10 have the published losses, half the SSE.
sweep:
  degree: [1, 4, 10]
given:
  data: houses()
let:
  area: (data.area - mean(data.area)) / std(data.area)
  model: polynomial(area, data.price, degree=degree)
  loss: sum((data.price - model.predict(area))**2) / 2
  grid: linspace(min(area), max(area), 200)
  prices: model.predict(grid)
always:
  - rounds_to(loss, [9.67322388e10, 9.41124066e10, 7.58748467e10])
plot:
  title: Polynomials of degree 1, 4 and 10 on the houses
  x_label: area in square feet
  y_label: price
  marks:
    houses: points(data.area, data.price)
    degree: curve(mean(data.area) + std(data.area) * grid, prices)
