claim: kNN is a step function, which changes only where one neighbour gives way to another.
cases: 20
given:
  x: cumsum(uniform(rows=integers(10, 20), low=0.5, high=1.5))
  y: x + normal(len(x))
  k: integers(1, 4)
let:
  model: knn(x, y, n_neighbors=k)
  edges: (x[:-k] + x[k:]) / 2
always:
  - model.predict(edges[:-1] + 0.1) == model.predict(edges[1:] - 0.1)
plot:
  title: kNN moves in steps, and is flat beyond its data
  x_label: x
  y_label: y
  marks:
    data: points(x, y)
    kNN: curve(linspace(-4, max(x) + 5, 300), model.predict(linspace(-4, max(x) + 5, 300)))
