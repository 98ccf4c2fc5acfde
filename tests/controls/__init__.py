"""Two correct implementations of every role: a spec that fails either one is a false alarm.

They share no code with the harness or each other, and differ wherever a role leaves a choice.

                      plain                          vectorised
results               lists and floats               arrays, Series and DataFrames
column for a vector   flattened                      refused
undefined answers     refused, NaN or infinite       NaN, or the accepted finite value
`fit` returns         None                           the model
deficient rank        dependent columns get 0        least norm over scaled columns
tied neighbours       the later row                  as a k-d tree meets them
`split` returns       a list                         a generator
shuffling             `random`, left unsorted        NumPy, sorted
larger folds          last                           first
hold-out count        rounded down                   rounded up

`plain` also lacks some optional parts: ridge's `coef_` and `intercept_`, `inverse_transform`,
`max_train_size`, `embargo` and the `period` of `mase`.
"""
