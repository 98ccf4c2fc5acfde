"""The state family. It looks for answers that change, so a wrong formula does not fail it."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from harness.binding.script import run_script
from harness.checks.comparison import Objection, differing_part
from harness.checks.family import Details, FamilyTrial, has_no_answer, named
from harness.checks.search import Failure, Tally
from harness.checks.show import show
from harness.data.draw import Array, Draw
from harness.data.families import Case
from harness.data.families.case import arrays
from harness.data.families.state import OTHER, SIMILAR
from harness.errors import SubjectError
from harness.roles import Inputs


class StateTrial(FamilyTrial):
    def make(self, draw: Draw, index: int) -> Case:
        case = super().make(draw, index)
        own = _own(case.inputs)
        other = self.role.without(_other(case.inputs), self.player.lacks)
        return replace(case, inputs=own | {name + OTHER: value for name, value in other.items()})

    def judge(self, case: Case, tally: Tally) -> Failure | None:
        if self.role.shuffles(case.inputs) and "random_state" not in case.inputs:
            lack = f"whether {self.role.name} repeats a shuffle, as it takes no seed."
            tally.not_checked[lack] = None
            return None
        tally.judged += 1
        if case.scenario == SIMILAR:
            return self._stale(case)
        alone = Case(_own(case.inputs), prepare=case.prepare)
        try:
            first, left = run_script(self.player, self.script(self.player, alone), alone.inputs)
        except SubjectError as error:
            # It may refuse a form, and its forms spec judges how.
            is_refusal = case.prepare or (error.raised and has_no_answer(self.rule(alone)))
            return None if is_refusal else self.error(error, alone)
        for name, value in alone.inputs.items():
            if isinstance(value, np.ndarray) and not _is_unchanged(value, left[name]):
                return self._changed(alone, name, left[name])

        again = self.attempt(self.player, case)
        if isinstance(again, SubjectError):
            other = Case(_other(case.inputs))
            if other.inputs and isinstance(self.attempt(self.player, other), SubjectError):
                return None  # it refuses the other data, even on its own
            return replace(self.error(again, case), verdict="fail")
        if (part := differing_part(again, first, self.player.precision, self.scales(case))) is None:
            return None
        answers = (("on its own", show(first[part])), ("this way", show(again[part])))
        return Failure(
            f"{named(part)} changes {case.label}.",
            ("state", part),
            partial(self.counterexample, case, answers),
            details=Details(Objection(part, "state")),
        )

    def is_fair(self, case: Case, original: Case) -> bool:
        # The shrinker's own calls would fill the cache, and leave a case that fails only here.
        return case.scenario != SIMILAR and super().is_fair(case, original)

    def _changed(self, case: Case, name: str, left: Any) -> Failure:
        afterwards = show(left if isinstance(left, list) else np.asarray(left))
        return Failure(
            f"It changes the caller's {name}.",
            ("changed", name),
            partial(self.counterexample, case, ((f"{name} afterwards", afterwards),)),
            details=Details(changed_input=name),
        )

    def _stale(self, case: Case) -> Failure | None:
        """The earlier call is to blame only if like data, which no call has seen, comes right."""
        failure = super().judge(case, Tally())
        if failure is None or failure.verdict == "error":  # the other options may not fit the data
            return None
        own = _own(case.inputs)
        unseen = Case(own | {name: 1.01 * own[name] for name in arrays(own)})
        return None if super().judge(unseen, Tally()) else failure


def _is_unchanged(value: Array, left: Any) -> bool:
    return np.array_equal(left, value) or np.array_equal(left, value[:, None])


def _other(inputs: Inputs) -> Inputs:
    return {n.removesuffix(OTHER): value for n, value in inputs.items() if n.endswith(OTHER)}


def _own(inputs: Inputs) -> Inputs:
    return {name: value for name, value in inputs.items() if not name.endswith(OTHER)}
