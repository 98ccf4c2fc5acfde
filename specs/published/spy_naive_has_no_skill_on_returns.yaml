claim: On SPY log returns from 2010 to 2018, the naive forecast scores R² −1.0755.
given:
  returns: 100 * diff(log(spy('2010-01-04', '2018-12-28').close))  # in percent
always:
  - rounds_to(r2(returns[1:], one_step_ahead(naive, returns)), -1.0755)
