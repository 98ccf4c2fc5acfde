claim: On the houses, leave-one-out error is least at degree 1, and by far the greatest at 10.
sweep:
  degree: [1, 4, 10]
given:
  data: houses()
let:
  area: (data.area - mean(data.area)) / std(data.area)
  scores: cross_validate(polynomial(degree=degree), area, data.price, leave_one_out(47))
  leave_one_out_rmse: sqrt(mean(scores))
always:
  - increasing(leave_one_out_rmse)
  - rounds_to(leave_one_out_rmse, [67077.7, 87906.5, 5.10646e6])
