claim: "{role} is right from the fewest rows that it allows up to thousands."
roles: all
family: sizes
