claim: "{role} is as accurate as a stable method on badly scaled data, or refuses it."
roles: all
family: conditioning
