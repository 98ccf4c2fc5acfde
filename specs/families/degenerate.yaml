claim: "{role} is right on constants, zeros, ties and NaN, and invents no undefined answer."
roles: all
family: degenerate
