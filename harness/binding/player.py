"""A player is the code that plays one role. A cast has a player for each role."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from harness.roles import Role
from harness.roles.conventions import Convention

DOUBLE_EPS = 2.0**-52
SINGLE_EPS = 2.0**-23


@dataclass(frozen=True)
class Precision:
    """What a binding declares about its accuracy. The default is a stable float64 method."""

    single: bool = False
    tolerance: float = 0.0  # relative, of an iterative method
    decimals: int | None = None

    @property
    def eps(self) -> float:
        return SINGLE_EPS if self.single else DOUBLE_EPS

    @property
    def relative(self) -> float:
        return max(self.tolerance, 1e-5 if self.single else 1e-9)

    @property
    def absolute(self) -> float:
        return 0.0 if self.decimals is None else 10.0**-self.decimals

    def __str__(self) -> str:
        declared = [
            "float32" if self.single else "",
            f"iterative, to {self.tolerance:g}" if self.tolerance else "",
            "" if self.decimals is None else f"rounded to {self.decimals} decimals",
        ]
        return ", ".join(filter(None, declared))


@dataclass(frozen=True)
class Player:
    role: Role
    call: Callable[..., Any]  # has the role's fixed call
    label: str
    source: str = ""  # Python that defines the role's name as `call`, for pasted tests
    precision: Precision = field(default_factory=Precision)
    convention: Convention | None = None
    undeclared: "Player | None" = None  # the same code, before its convention was applied

    @cached_property
    def lacks(self) -> frozenset[str]:
        """The optional parameters that it does not take."""
        if any(parameter.kind is parameter.VAR_KEYWORD for parameter in self._parameters.values()):
            return frozenset()
        return frozenset(self.role.optional).difference(self._parameters)

    @cached_property
    def names_counts(self) -> bool:
        """Whether `horizon` and its like can go by keyword. Otherwise they go by position."""
        return all(
            name in self._parameters
            and self._parameters[name].kind is not inspect.Parameter.POSITIONAL_ONLY
            for name in self.role.counts
        )

    @property
    def other_defaults(self) -> dict[str, Any]:
        """Its defaults, where they are not the role's."""
        defaults = {name: parameter.default for name, parameter in self._parameters.items()}
        return {
            name: defaults[name]
            for name, usual in self.role.options.items()
            if type(defaults.get(name, ...)) in (bool, int, float, str) and defaults[name] != usual
        }

    @property
    def definition(self) -> str:
        """Its convention's name, if that defines another quantity than the role does."""
        convention = self.convention
        return convention.name if convention and not convention.standardise else ""

    @cached_property
    def _parameters(self) -> dict[str, inspect.Parameter]:
        try:
            return dict(inspect.signature(self.call).parameters)
        except (TypeError, ValueError):  # some compiled functions have no signature
            return {"options": inspect.Parameter("options", inspect.Parameter.VAR_KEYWORD)}


Cast = dict[str, Player]
