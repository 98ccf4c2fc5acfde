claim: "{role} is right on lists, integers, float32, columns and pandas, or refuses them."
roles: all
family: forms
