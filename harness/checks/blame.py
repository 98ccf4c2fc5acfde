"""When a claim fails: which of its bound roles is at fault, and on which call."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial, update_wrapper
from typing import Any

import numpy as np

from harness.binding.player import Cast, Player
from harness.checks.claim import Claim
from harness.checks.family import FamilyTrial
from harness.checks.search import Failure, Tally, smallest
from harness.data.families import Case
from harness.errors import HarnessError, NotChecked
from harness.result import Result
from harness.roles import Inputs

MOST_CALLS = 60

Fails = Callable[[Cast], bool]  # runs the failing case, or the draws, again under another cast


def with_blame(result: Result, claim: Claim, fails: Fails) -> Result:
    """Swaps each bound role for the reference, to find the one at fault."""

    def fails_with(kept: list[str]) -> bool:
        try:
            return fails(trusted | {role: claim.cast[role] for role in kept})
        except HarnessError:
            return True

    try:
        trusted = claim.references()
        if trusted == claim.cast and result.kind != "statistical":
            trusted = claim.referees()
    except NotChecked:  # a user's role with no oracle
        return replace(result, blame=tuple(claim.bound) if len(claim.bound) == 1 else ())
    if trusted == claim.cast:
        return result
    if fails_with([]):
        doubt = "The reference implementation does no better, so the claim itself may be at fault."
        return replace(result, diagnosis=doubt)
    guilty = claim.bound if len(claim.bound) == 1 else [r for r in claim.bound if fails_with([r])]
    result = replace(result, blame=tuple(guilty or claim.bound))
    if len(claim.bound) == 1 or not guilty:
        return result
    names = " and ".join(f"{role} ({claim.cast[role].label})" for role in guilty)
    finding = "the claim fails with every other role played by the reference"
    return replace(result, diagnosis=f"The fault is in {names}: {finding}.")


def wrong_call(claim: Claim, role: str, fails: Fails) -> tuple[FamilyTrial, Case, Failure] | None:
    """Among the calls that the claim makes to the role, one that the referee faults, shrunk."""
    player = claim.cast[role]
    if player.role.prelude or not player.role.sample:  # its arguments are not plain data
        return None
    calls: list[Inputs] = []
    with suppress(HarnessError):
        fails(claim.cast | {role: _recording(player, calls)})
        trial = FamilyTrial(claim.stage, player, "ordinary")
        for case in map(Case, calls):
            if failure := trial.judge(case, Tally()):
                return trial, *smallest(trial, case, failure)
    return None


def _recording(player: Player, calls: list[Inputs]) -> Player:
    role = player.role

    def record(inputs: Inputs) -> None:
        if len(calls) < MOST_CALLS:
            calls.append(
                {n: v.copy() if isinstance(v, np.ndarray) else v for n, v in inputs.items()}
            )

    def function(*data: Any, **options: Any) -> Any:
        record(dict(zip([*role.data, *role.counts], data, strict=False)) | options)
        return player.call(*data, **options)

    class Recorder:
        def __init__(self, **options: Any) -> None:
            self._options, self._object = options, player.call(**options)

        def fit(self, X: Any, *y: Any) -> None:
            self._data = dict(zip(("X", "y"), (X.copy(), *map(np.copy, y)), strict=False))
            record(self._data | {"X_new": X[:1] + 1} | self._options)
            self._object.fit(X, *y)

        def predict(self, X: Any) -> Any:
            record(self._data | {"X_new": X} | self._options)
            return self._object.predict(X)

        def split(self, X: Any) -> Any:
            record({"X": X} | self._options)
            return self._object.split(X)

        def __getattr__(self, name: str) -> Any:
            return getattr(self._object, name)

    call = function if role.shape == "function" else Recorder
    # The wrapper keeps the real signature, which says what options the subject takes.
    return replace(player, call=update_wrapper(partial(call), player.call, (), ()))
