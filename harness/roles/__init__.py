"""The catalogue of roles."""

from harness.roles import metrics, regression, series, splitting
from harness.roles.role import Inputs, Part, Role

__all__ = ["ROLES", "Inputs", "Part", "Role"]

ROLES: dict[str, Role] = {
    role.name: role for module in (metrics, regression, series, splitting) for role in module.ROLES
}
