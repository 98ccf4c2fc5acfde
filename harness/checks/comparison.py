"""The one rule by which two numbers count as the same.

A tight comparison comes first. Where that fails, the referee reruns on inputs moved by a few
ulps, and the allowance becomes a multiple of how far its own answer moved. So the allowance
follows the problem's conditioning, and no spec chooses a tolerance.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from harness.binding.guard import Splits
from harness.binding.player import Precision
from harness.binding.script import Answer
from harness.data.draw import Array
from harness.errors import HarnessError
from harness.oracles.open_answer import Flaw, Open
from harness.oracles.shaking import shaking

RERUNS = 8
SPREADS = 100
# Past the first relative allowance, staying within it proves nothing. Past the second, the
# problem is so near singular that even exceeding it proves nothing.
TOO_LOOSE_TO_PASS = 1e-3
TOO_LOOSE_TO_FAIL = 1e-2

LOOSE_TALLY = "Rounding alone could explain the answer, so nothing was decided"

Scales = Mapping[str, Callable[[], Any]]


@dataclass(frozen=True)
class Objection:
    part: str
    kind: str  # "shape", "value" or "splits"
    sentence: str = ""
    allowed: float = 0.0
    assertion: str = ""
    size: float = 1.0  # the largest relative error


def erred_tally(oracle: str) -> str:
    return f"The oracle {oracle} erred, as the referee found,"


def within(got: Array, wanted: Array, allowed: Any) -> Any:
    """Item by item. NaN matches only NaN, and an infinity only itself."""
    is_near = np.abs(got - wanted) <= allowed
    if is_near.all():
        return is_near & (np.isfinite(wanted) | (got == wanted))
    return np.where(
        np.isfinite(wanted), is_near, (got == wanted) | np.isnan(got) & np.isnan(wanted)
    )


def size_of(wanted: Array, scale: Any = None) -> Any:
    """What an error is relative to. A value that happens to be near 0 borrows the typical size."""
    sizes = np.abs(wanted)
    if scale is None:
        finite = np.sort(sizes[np.isfinite(sizes)]) if sizes.size > 1 else ()
        scale = finite[(len(finite) - 1) // 2] if len(finite) else 0.0
    return np.fmax(sizes, 0) + np.fmax(scale, 0)


def tight(wanted: Array, precision: Precision, scale: Any = None) -> Any:
    return precision.relative * size_of(wanted, scale) + precision.absolute


def agree(got: Answer, other: Answer, precision: Precision, scales: Scales) -> bool:
    return differing_part(got, other, precision, scales) is None


def differing_part(got: Answer, other: Answer, precision: Precision, scales: Scales) -> str | None:
    """The first of `got`'s parts that fails the tight comparison."""
    for part, value in got.items():
        wanted = other.get(part)
        if wanted is None:
            continue
        if isinstance(value, Splits):
            is_same = len(value) == len(wanted) and all(
                np.array_equal(a, b) or np.array_equal(np.sort(a), np.sort(b))
                for ours, theirs in zip(value, wanted, strict=True)
                for a, b in zip(ours, theirs, strict=True)
            )
        else:
            is_same = value.shape == wanted.shape and (
                # Nearly every case ends at this stricter test, which needs no scale.
                (abs(value - wanted) < precision.relative * abs(wanted)).all()
                or (value == wanted).all()
                or within(value, wanted, tight(wanted, precision, _scale(scales, part))).all()
            )
        if not is_same:
            return part
    return None


def growing_spreads(
    rerun: Callable[[], Mapping[Any, Any]], usual: Mapping[Any, Any], precision: Precision
) -> Iterator[dict[Any, Any]]:
    """After each rerun, the furthest that each plain array has moved so far."""
    spreads: dict[Any, Any] = {
        key: 0.0 for key, value in usual.items() if isinstance(value, np.ndarray)
    }
    for number in range(RERUNS):
        try:
            with shaking(number, precision.eps):
                again = rerun()
        except HarnessError:
            again = {}
        for key in spreads:
            moved = again.get(key)
            is_comparable = isinstance(moved, np.ndarray) and moved.shape == usual[key].shape
            spreads[key] = np.fmax(
                spreads[key], abs(moved - usual[key]) if is_comparable else np.inf
            )
        yield spreads


class Ruling:
    """The referee's answer to one case, against which any number of others can be judged."""

    def __init__(
        self, answer: Answer, rerun: Callable[[], Answer], precision: Precision, scales: Scales
    ) -> None:
        self.answer, self._precision, self._scales = answer, precision, scales
        self._reruns = growing_spreads(rerun, answer, precision)
        self._spreads: dict[str, Any] = {}
        self._rerun_count = 0

    @property
    def undefined(self) -> str:
        """Why the subject may refuse, if it may."""
        reasons = (part.undefined for part in self.answer.values() if isinstance(part, Open))
        return next(filter(None, reasons), "")

    @property
    def is_loose(self) -> bool:
        return self._allows_more_than(TOO_LOOSE_TO_PASS)

    def _allows_more_than(self, share: float) -> bool:
        sizes = {p: size_of(self.answer[p], _scale(self._scales, p)) for p in self._spreads}
        return any(
            np.any((SPREADS * self._spreads[part] > share * size) & (size > 0))
            for part, size in sizes.items()
        )

    def objection(self, got: Answer, *, squeeze: bool = False) -> Objection | None:
        for part, value in got.items():
            if part in self.answer and (found := self._objection_to(part, value, squeeze)):
                return found
        return None

    def _objection_to(self, part: str, got: Any, squeeze: bool) -> Objection | None:
        truth = self.answer[part]
        usual = truth.usual if isinstance(truth, Open) else truth
        if squeeze and isinstance(got, np.ndarray) and got.squeeze().shape == usual.squeeze().shape:
            got = got.reshape(usual.shape)
        wanted = truth.nearest(got) if isinstance(truth, Open) else truth
        if isinstance(wanted, Flaw):
            return Objection(part, "splits", wanted.sentence, assertion=wanted.assertion)
        if isinstance(got, Splits):
            is_same = agree({part: got}, {part: wanted}, self._precision, {})
            return None if is_same else Objection(part, "splits", "The splits differ.")
        if got.shape != wanted.shape:
            return Objection(part, "shape", f"Its shape is {got.shape}, not {wanted.shape}.")
        if (got == wanted).all():
            return None
        scale = _scale(self._scales, part)
        if scale is None and isinstance(truth, Open):
            # A rerun would destroy the tie or the constant, so an exact 0 needs another yardstick.
            scale = np.max(abs(usual), where=np.isfinite(usual), initial=0)
        least = tight(wanted, self._precision, scale)
        while not within(got, wanted, allowed := least + SPREADS * self._spread(part)).all():
            # More reruns will not widen the allowance a thousandfold.
            is_hopeless = self._rerun_count >= 2 and not within(got, wanted, 1000 * allowed).all()
            is_final = is_hopeless or isinstance(truth, Open)
            if is_final or (spreads := next(self._reruns, None)) is None:
                if self._allows_more_than(TOO_LOOSE_TO_FAIL):
                    return None
                worst = np.argmin(within(got, wanted, allowed))
                limit = np.broadcast_to(allowed, got.shape).flat[worst]
                errors = abs(got - wanted) / size_of(wanted, scale)
                size = np.nan_to_num(errors[~within(got, wanted, allowed)], nan=1).max()
                return Objection(part, "value", allowed=float(limit), size=float(size))
            self._spreads = spreads
            self._rerun_count += 1
        return None

    def _spread(self, part: str) -> Any:
        return self._spreads.get(part, 0.0)


def _scale(scales: Scales, part: str) -> Any:
    return scales[part]() if part in scales else None
