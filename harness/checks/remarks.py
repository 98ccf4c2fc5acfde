"""What a reader should know about a role's verdict, though it changes none."""

from collections.abc import Iterator

from harness.checks.family import FamilyTrial
from harness.oracles import LIBRARIES, library_roles
from harness.roles import ROLES


def remarks(trial: FamilyTrial) -> Iterator[str]:
    role = trial.role
    if not any(role.name in library_roles(name) for name in LIBRARIES):
        judge = "the exact referee" if role.name in ROLES else trial.referee.label
        yield f"Neither scikit-learn nor statsmodels has this role, so {judge} decides."
    if trial.player.label.startswith(("sklearn.", "statsmodels.")):
        yield "Our oracles are the libraries with remedies, so they can differ from the subject."
    for name, default in trial.player.other_defaults.items():
        usual = role.options[name]
        yield f"The default {name} of {role.name} is {default!r}; the role's is {usual!r}."
