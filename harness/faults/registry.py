"""What a planted fault is, and the decorators that declare one."""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from harness.inhouse import ROLES

Kind = Literal[
    "formula",
    "boundary",
    "form",
    "look-ahead",
    "degenerate",
    "numerical",
    "state",
    "option",
    "aggregation",
]
Call = Callable[..., Any]
Declared = TypeVar("Declared", bound=Call)


@dataclass(frozen=True)
class Fault:
    name: str
    role: str
    kind: Kind
    # Completes "Your code gives the same results as an implementation that ...".
    mistake: str
    call: Call


REGISTERED: dict[str, Fault] = {}


def fault(role: str, kind: Kind) -> Callable[[Declared], Declared]:
    """Declares a function or class that has the role's call. Its docstring is the mistake."""

    def declare(call: Declared) -> Declared:
        _register(role, kind, call, call)
        return call

    return declare


def carried(kind: Kind, *roles: str) -> Callable[[Declared], Declared]:
    """Declares one mistake for several roles.

    A class is mixed into each role's correct class. A function gets the correct function,
    followed by all of the role's arguments in order.
    """

    def declare(mistake: Declared) -> Declared:
        for role in roles:
            _register(role, kind, mistake, _plant(mistake, ROLES[role]))
        return mistake

    return declare


def _plant(mistake: Call, correct: Call) -> Call:
    if isinstance(mistake, type) and isinstance(correct, type):
        return type(mistake.__name__, (mistake, correct), {"__module__": mistake.__module__})
    signature = inspect.signature(correct)

    def call(*data: Any, **options: Any) -> Any:
        bound = signature.bind(*data, **options)
        bound.apply_defaults()
        return mistake(correct, *bound.args)

    call.__name__ = call.__qualname__ = mistake.__name__
    call.__module__ = mistake.__module__
    vars(call)["__signature__"] = signature
    return call


def _register(role: str, kind: Kind, declared: Call, call: Call) -> None:
    words = re.sub(r"(?<!^)(?=[A-Z])", "_", declared.__name__).lower()
    name = f"{role}_{words.removeprefix(f'{role}_')}"
    if role not in ROLES:
        raise ValueError(f"fault {name!r} names the unknown role {role!r}")
    if name in REGISTERED:
        raise ValueError(f"two faults are named {name!r}")
    REGISTERED[name] = Fault(name, role, kind, " ".join((declared.__doc__ or "").split()), call)
