"""Judges one role on the cases of one family."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from harness.binding.guard import Splits
from harness.binding.player import Player, Precision
from harness.binding.script import Answer, Script, run_script, script_for
from harness.binding.stage import Stage
from harness.checks.comparison import (
    LOOSE_TALLY,
    Objection,
    Ruling,
    Scales,
    agree,
    differing_part,
    erred_tally,
)
from harness.checks.search import Failure, Tally
from harness.checks.show import rows_of, show, show_inputs
from harness.data.draw import Draw
from harness.data.families import FAMILIES, Case
from harness.data.families.case import arrays
from harness.data.families.state import OTHER
from harness.errors import SubjectError
from harness.oracles.open_answer import Open, Undefined, undefined
from harness.result import Counterexample

REFUSED = "The subject refused the input"
_HOLDS_NAN = "the input holds NaN"


@dataclass(frozen=True)
class Details:
    """What a pasted test needs to know of a failure."""

    objection: Objection | None = None
    truth: Any = None  # the referee's answer for the part, or Undefined
    got: Any = None
    may_refuse: bool = False
    changed_input: str = ""


class FamilyTrial:
    def __init__(self, stage: Stage, player: Player, family: str) -> None:
        self.stage, self.player, self.role = stage, player, player.role
        self.family = FAMILIES[family]
        self.referee = stage.referee(self.role.name)
        self._oracles = stage.oracles(self.role.name) if self.family.asks_oracles else {}
        self._degeneracy: tuple[Case | None, Any] = None, None
        self._scripts: dict[Any, Script] = {}
        self._last: list[Any] = []

    def make(self, draw: Draw, index: int) -> Case:
        case = self.family.make(draw, self.role, index)
        if not (lacks := self.player.lacks):
            return case
        own = {name: value for name, value in case.inputs.items() if not name.endswith(OTHER)}
        other = {n.removesuffix(OTHER): v for n, v in case.inputs.items() if n not in own}
        other = {name + OTHER: value for name, value in self.role.without(other, lacks).items()}
        return replace(case, inputs=self.role.without(own, lacks) | other)

    def judge(self, case: Case, tally: Tally) -> Failure | None:
        if case.scenario:
            return self._judge_state(case, tally)
        got = self.attempt(self.player, case)
        precision, scales = self.precision(case), self.scales(case)
        plain = replace(case, prepare=())
        theirs = {name: self.attempt(oracle, plain) for name, oracle in self._oracles.items()}
        if isinstance(got, dict):
            self._note_lacking(got, tally)
            if (
                self.family.trusts_oracles
                and theirs
                and all(
                    isinstance(o, dict) and agree(got, o, precision, scales)
                    for o in theirs.values()
                )
            ):
                tally.judged += 1
                return None

        ruling = self.rule(case)
        failure = self._against(ruling, got, case)
        if failure is None and isinstance(got, SubjectError):
            tally.counts[REFUSED] += 1
        elif failure is None and isinstance(ruling, Ruling) and ruling.is_loose:
            tally.counts[LOOSE_TALLY] += 1
            return None
        tally.judged += 1
        for name, answer in theirs.items():
            if isinstance(answer, dict) and self._against(ruling, answer, plain):
                tally.counts[erred_tally(name)] += 1
        return failure

    def is_fair(self, case: Case, original: Case) -> bool:
        """Shrinking must not drift into a degenerate case, nor one that right code fails."""
        if self._degeneracy[0] is not original:
            self._degeneracy = original, _degeneracy(self.rule(original))
        if _degeneracy(self.rule(case)) != self._degeneracy[1]:
            return False
        reference = self.stage.reference(self.role.name)
        if self.player.definition:
            return isinstance(self.attempt(reference, case), dict) == isinstance(
                self.attempt(reference, original), dict
            )
        return self.played_by(reference).judge(case, Tally()) is None

    def played_by(self, player: Player) -> "FamilyTrial":
        """The same family for another player, judged by the referee alone."""
        trial = object.__new__(FamilyTrial)
        vars(trial).update(vars(self), player=player, _oracles={})
        return trial

    def script(self, player: Player, case: Case) -> Script:
        key = (player.names_counts, tuple(case.inputs), case.prepare, case.scenario)
        if key not in self._scripts:
            self._scripts[key] = script_for(player, case.inputs, case.prepare, case.scenario)
        return self._scripts[key]

    def attempt(self, player: Player, case: Case) -> Answer | SubjectError:
        try:
            return run_script(player, self.script(player, case), case.inputs)[0]
        except SubjectError as error:
            return error

    def rule(self, case: Case) -> Ruling | Undefined:
        if not self._last or self._last[0] is not case:  # the shrinker asks several times
            self._last[:] = case, self._rule(case)
        ruling: Ruling | Undefined = self._last[1]
        return ruling

    def _rule(self, case: Case) -> Ruling | Undefined:
        script = self.script(self.referee, replace(case, prepare=(), scenario=""))

        def ask() -> Answer:
            return run_script(self.referee, script, case.inputs)[0]

        try:
            answer = ask()
        except Undefined as why:
            return why
        except SubjectError as error:  # a user's oracle, or a case that the shrinker broke
            return Undefined(f"{self.referee.label} {error.problem}")
        if any(np.isnan(case.inputs[name]).any() for name in arrays(case.inputs)):
            answer = {part: _with_nan_input(value) for part, value in answer.items()}
        return Ruling(answer, ask, self.precision(case), self.scales(case))

    def precision(self, case: Case) -> Precision:
        declared = self.player.precision
        return replace(declared, single=True) if case.is_single else declared

    def scales(self, case: Case) -> Scales:
        return {p.expression: partial(p.scale, case.inputs) for p in self.role.parts if p.scale}

    def _against(
        self, ruling: Ruling | Undefined, got: Answer | SubjectError, case: Case
    ) -> Failure | None:
        why_undefined = str(ruling) if isinstance(ruling, Undefined) else ruling.undefined
        may_refuse = case.may_refuse or bool(why_undefined)
        if isinstance(got, SubjectError):
            if (got.raised and may_refuse) or (why_undefined and "returned None" in got.problem):
                return None
            return self._error(got, case, may_refuse)
        if isinstance(ruling, Undefined):
            part, value = next(iter(got.items()))
            if len(value) == 0 if isinstance(value, Splits) else not np.isfinite(value).any():
                return None
            reason = (
                f"There is no answer, as {ruling}, yet it gives one. It must raise or give NaN."
            )
            details = Details(Objection(part, "undefined"), ruling, value, may_refuse=True)
            return Failure(
                reason, ("undefined", str(ruling)), self._shown(case, details), details=details
            )
        if (objection := ruling.objection(got, squeeze=case.has_columns)) is None:
            return None
        part = objection.part
        details = Details(objection, ruling.answer[part], got[part], may_refuse)
        what = "The result" if part == "result" else part
        reason = f"{what} is wrong{_on(case)}. {objection.sentence}".strip()
        if objection.kind == "splits":
            reason = objection.sentence
        is_finite = objection.kind == "splits" or bool(np.isfinite(got[part]).all())
        key = (part, objection.kind, is_finite, objection.assertion.split(" ")[0][:12])
        return Failure(reason, key, self._shown(case, details), details=details)

    def _error(self, error: SubjectError, case: Case, may_refuse: bool = False) -> Failure:
        return Failure(
            f"{self.role.name} ({self.player.label}) {error.problem}{_on(case)}.",
            ("error", error.problem.partition(":")[0][:30]),
            partial(self._counterexample, case, ()),
            verdict="error",
            details=Details(may_refuse=may_refuse),
        )

    def _judge_state(self, case: Case, tally: Tally) -> Failure | None:
        if self.role.shuffles(case.inputs) and "random_state" not in case.inputs:
            tally.not_checked[f"whether {self.role.name} repeats a shuffle: it takes no seed."] = (
                None
            )
            return None
        tally.judged += 1
        alone = replace(case, scenario="", label="")
        try:
            first, left = run_script(self.player, self.script(self.player, alone), case.inputs)
        except SubjectError as error:
            return self._error(error, alone)
        for name, value in case.inputs.items():
            if isinstance(value, np.ndarray) and not np.array_equal(value, left[name]):
                own = {n: v for n, v in case.inputs.items() if not n.endswith(OTHER)}
                after = ((f"{name} afterwards", show(left[name])),)
                shown = partial(self._counterexample, replace(alone, inputs=own), after)
                details = Details(changed_input=name)
                return Failure(
                    f"It changes the caller's {name}.", ("changed", name), shown, details=details
                )
        again = self.attempt(self.player, case)
        if isinstance(again, SubjectError):
            return replace(self._error(again, case), verdict="fail")
        if case.scenario == "row_by_row":
            again = {
                p: v.reshape(first[p].shape) if v.size == first[p].size else v
                for p, v in again.items()
            }
        if (part := differing_part(again, first, self.player.precision, self.scales(case))) is None:
            return None
        answers = (("on its own", show(first[part])), ("this way", show(again[part])))
        return Failure(
            f"{'The result' if part == 'result' else part} changes {case.label}.",
            ("state", part),
            partial(self._counterexample, case, answers),
            details=Details(Objection(part, "state")),
        )

    def _note_lacking(self, got: Answer, tally: Tally) -> None:
        for part in self.role.parts:
            if part.expression not in got:
                tally.not_checked[f"{part.optional} of {self.role.name}, which it lacks."] = None

    def _shown(self, case: Case, details: Details) -> Callable[[], Counterexample]:
        def counterexample() -> Counterexample:
            assert details.objection
            answers = [(self.player.label, show(details.got))]
            for name, oracle in self.stage.oracles(self.role.name).items():
                theirs = self.attempt(oracle, replace(case, prepare=()))
                if oracle is not self.referee:
                    text = (
                        show(theirs.get(details.objection.part))
                        if isinstance(theirs, dict)
                        else "refuses"
                    )
                    answers.append((oracle.label if name in oracle.label else name, text))
            truth = details.truth
            right = f"undefined: {truth}" if isinstance(truth, Undefined) else show(truth)
            return self._counterexample(case, (*answers, (self.referee.label, right)))

        return counterexample

    def _counterexample(self, case: Case, answers: tuple[tuple[str, str], ...]) -> Counterexample:
        inputs = show_inputs(case.inputs)
        steps = self.script(self.player, case).lines if case.scenario else case.prepare
        steps = tuple(step for step in steps if not step.startswith("import"))
        if steps:
            answers = (("after", "\n".join(steps)), *answers)
        return Counterexample(inputs, answers, rows_of(case.inputs))


def _on(case: Case) -> str:
    if not case.label:
        return ""
    return f" {case.label}" if case.scenario else f", given {case.label}"


def _with_nan_input(value: Any) -> Any:
    if not isinstance(value, Open):
        return value if isinstance(value, Splits) else undefined(_HOLDS_NAN, value)
    return replace(value, undefined=_HOLDS_NAN) if isinstance(value.usual, Splits) else value


def _degeneracy(ruling: Ruling | Undefined) -> tuple[str, bool]:
    if isinstance(ruling, Undefined):
        return str(ruling), True
    parts = ruling.answer.values()
    return ruling.undefined, any(
        isinstance(p, Open) and not isinstance(p.usual, Splits) for p in parts
    )
