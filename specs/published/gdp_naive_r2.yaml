claim: On quarterly US real GDP, the naive forecast scores R² 0.999397.
given:
  gdp: macrodata().realgdp
always:
  - rounds_to(r2(gdp[1:], one_step_ahead(naive, gdp)), 0.999397)
