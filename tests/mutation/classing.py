"""Classes a mutant by comparing its answers with the original's. No spec takes part."""

import time
import warnings
from dataclasses import replace
from enum import IntEnum
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from tests.mutation.forking import allow_time, on_mutant
from tests.mutation.mutant import lines_reached
from tests.mutation.probes.asking import LEAST_SQUARES, ask
from tests.mutation.probes.probe import Standing

RERUNS = 6
SHAKE = 4 * 2.0**-52
SPREADS = 100
LEAST_ALLOWANCE = 1e-12


class Effect(IntEnum):
    """From the mildest to the gravest. A mutant has the gravest that any probe shows."""

    SAME = 0
    ROUNDING = 1
    OUTSIDE = 2
    UNDEFINED = 3
    ALSO_RIGHT = 4
    MAY_REFUSE = 5
    RAISES = 6
    WRONG = 7

    @property
    def changes_a_result(self):
        return self >= Effect.RAISES


class Finding(NamedTuple):
    effect: Effect
    role: str = ""
    input: str = ""


class Baseline:
    """The original's answer to one probe, and how far a stable method may stray from it."""

    def __init__(self, probe):
        self.probe = probe
        with warnings.catch_warnings(action="ignore"):
            start = time.process_time()
            with lines_reached() as self.lines:
                self.answer = ask(probe)
            self.seconds = time.process_time() - start
            if probe.standing <= Standing.HARD:
                assert self.answer, f"The original refuses {probe.role} on {probe.label}."
                assert self.allowances  # worked out now, since later a mutant is in place

    def effect_of(self, answer):
        standing = self.probe.standing
        if answer and self.answer:
            if _match(answer.fixed + answer.open, self.answer.fixed + self.answer.open):
                return Effect.SAME
        elif answer is self.answer:
            return Effect.SAME
        if standing > Standing.HARD:
            if answer and self.answer and _is_near(answer.fixed, self.answer.fixed):
                return Effect.ROUNDING
            return Effect.UNDEFINED if standing is Standing.UNDEFINED else Effect.OUTSIDE
        if answer is None:
            return Effect.MAY_REFUSE if standing is Standing.HARD else Effect.RAISES
        if not _match(answer.fixed, self.answer.fixed, self.allowances):
            return Effect.WRONG
        return Effect.ROUNDING if _is_near(answer.open, self.answer.open) else Effect.ALSO_RIGHT

    @cached_property
    def allowances(self):
        """A multiple of how far the answer moves when the data moves by a few ulps."""
        usual = self.answer.fixed
        if self.probe.is_on_an_edge:  # which moving the data would leave
            return list(map(_blanket, usual))
        rng = np.random.default_rng(0)
        reruns = [ask(_shaken(self.probe, rng)).fixed for _ in range(RERUNS)]
        return [
            LEAST_ALLOWANCE * abs(part) + SPREADS * abs(np.array(moved) - part).max(axis=0)
            for part, *moved in zip(usual, *reruns, strict=True)
        ]


def finding_for(mutant, baselines):
    reaching = [each for each in baselines if not mutant or mutant.is_reached_by(each.lines)]
    dead = Finding(Effect.RAISES, input="any input: it hangs, crashes or cannot be imported")
    return on_mutant(mutant, partial(_gravest, reaching), dead)


def _gravest(baselines):
    gravest = Finding(Effect.SAME)
    for baseline in baselines:
        allow_time(baseline.seconds)
        if (effect := baseline.effect_of(ask(baseline.probe))) > gravest.effect:
            gravest = Finding(effect, baseline.probe.role, baseline.probe.label)
        if effect.changes_a_result:
            break
    return gravest


def _match(parts, usual_parts, allowances=None):
    if [part.shape for part in parts] != [part.shape for part in usual_parts]:
        return False
    return all(
        np.array_equal(part, usual)
        or ((abs(part - usual) <= allowed) | np.isclose(part, usual, 0, 0, equal_nan=True)).all()
        for part, usual, allowed in zip(
            parts, usual_parts, allowances or [0] * len(parts), strict=True
        )
    )


def _is_near(parts, usual_parts):
    return _match(parts, usual_parts, list(map(_blanket, usual_parts)))


def _blanket(part):
    return LEAST_ALLOWANCE * SPREADS * abs(part[np.isfinite(part)]).max(initial=0)


def _shaken(probe, rng):
    def shake(values):
        # A stable solver errs by ulps of a column's largest value, even on its small ones.
        sizes = abs(values).max(axis=0) if probe.role in LEAST_SQUARES else values
        return values + sizes * SHAKE * rng.uniform(-1, 1, values.shape)

    data = {name: shake(values) for name, values in probe.data.items()}
    return replace(probe, data=data, form=np.array)
