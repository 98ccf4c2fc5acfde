"""Answers that a role's definition leaves open: undefined ones, and those with several values."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from harness.errors import HarnessError

HOLDS_NAN = "the input holds NaN"


class Flaw(NamedTuple):
    sentence: str
    assertion: str  # Python, true of any right `splits`, for a pasted test


@dataclass(frozen=True)
class Open:
    usual: Any  # one acceptable answer, with NaN where there is none
    # From the subject's answer to the nearest acceptable one or, for splits, to a Flaw.
    nearest: Callable[[Any], Any]
    undefined: str = ""  # why the subject may refuse, if it may


class Undefined(HarnessError):
    """There is no answer at all. The subject may refuse, or give NaN or infinity."""


def undefined(why: str, usual: Any, *also: Any) -> Open:
    """NaN and infinity pass anywhere. A finite value must be the usual one, or one of `also`."""
    usual = np.asarray(usual, dtype=float)

    def nearest(got: Any) -> Any:
        best = usual
        if got.shape != usual.shape:
            return got if got.size == usual.size == 0 else usual
        for other in also:
            best = np.where(np.abs(got - best) <= np.abs(got - other), best, other)
        return np.where(np.isfinite(got), np.where(np.isfinite(best), best, usual), got)

    return Open(usual, nearest, why)


def unjudged(why: str, usual: Any, where: Any = True) -> Open:
    """As `undefined`, but any value passes at the places `where`."""
    rest = undefined(why, usual)

    def nearest(got: Any) -> Any:
        best = rest.nearest(got)
        return np.where(where, got, best) if got.shape == best.shape else best

    return Open(np.where(where, np.nan, usual), nearest, why)
