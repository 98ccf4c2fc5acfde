"""The bindings that we trust: scikit-learn, statsmodels and the exact referee.

A library is imported only when one of its roles is asked for.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Any

LIBRARIES = {"scikit-learn": "scikit_learn", "statsmodels": "statsmodels"}


def library_roles(library: str) -> dict[str, str]:
    """The roles that it plays, each with the module that holds it."""
    modules: dict[str, str] = import_module(f"{__name__}.{LIBRARIES[library]}").MODULES
    return modules


def library_call(library: str, role: str) -> Callable[..., Any]:
    module = import_module(f"{__name__}.{LIBRARIES[library]}.{library_roles(library)[role]}")
    call: Callable[..., Any] = module.ROLES[role]
    return call
