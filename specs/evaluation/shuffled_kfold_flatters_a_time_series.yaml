claim: On a random walk, shuffled k-fold peeks, and so reports far less error than roll-forward.
given:
  y: random_walk(rows=300)
  seed: integers(0, 1000000)
let:
  time: range(300)
  nearest: knn(n_neighbors=1)
  shuffled: mean(cross_validate(nearest, time, y, kfold(300, shuffle=true, random_state=seed)))
  rolled: mean(cross_validate(nearest, time, y, roll_forward(300)))
typically:
  - close(shuffled, 1.04, within=0.3)
  - rolled > 8 * shuffled  # on average it is 25.4
