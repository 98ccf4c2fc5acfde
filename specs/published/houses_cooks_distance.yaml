claim: The house of 4,215 square feet has the highest Cook's distance, 0.268655.
given:
  data: houses()
let:
  distances: cooks_distance(data.area, data.price)
always:
  - rounds_to(max(distances), 0.268655)
  - distances[data.area == 4215] == max(distances)
