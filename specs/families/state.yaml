claim: "{role} gives the same answer however it is reused, and leaves its inputs unchanged."
roles: all
family: state
