"""Planted faults: implementations with one mistake each, which prove that the specs can fail."""

from importlib import import_module

from .registry import REGISTERED, Fault

__all__ = ["FAULTS", "Fault"]

_AREAS = (
    "metrics",
    "regression",
    "neighbours",
    "diagnostics",
    "forecasts",
    "splitters",
    "evaluation",
    "features",
    "across_areas",
    "behaviours",
)

for _area in _AREAS:
    import_module(f"{__name__}.{_area}")

FAULTS: tuple[Fault, ...] = tuple(REGISTERED.values())
