claim: "{role} agrees with the oracles on ordinary data."
roles: all
family: ordinary
