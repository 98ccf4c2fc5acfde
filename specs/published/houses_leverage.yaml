claim: The house of 4,478 square feet has the highest leverage, 0.232527.
given:
  data: houses()
let:
  leverages: leverage(data.area)
always:
  - rounds_to(max(leverages), 0.232527)
  - leverages[data.area == 4478] == max(leverages)
