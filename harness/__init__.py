"""Checks regression and forecasting code against specs and oracles."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from harness.errors import UsageError

if TYPE_CHECKING:
    from harness.api import Declared, Report, check, check_causal

__all__ = ["Declared", "Report", "UsageError", "check", "check_causal"]


def __getattr__(name: str) -> Any:
    """The API loads on first use, so that the command and the in-house code start without it."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("harness.api"), name)
