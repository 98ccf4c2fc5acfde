claim: The order of the rows that are scored does not change MASE.
cases: 20
given:
  data: predictions(rows=integers(5, 30))
  history: normal(rows=integers(5, 30))
  order: permutation(len(data.y_true))
let:
  shuffled: mase(data.y_true[order], data.y_pred[order], history)
always:
  - shuffled == mase(data.y_true, data.y_pred, history)
