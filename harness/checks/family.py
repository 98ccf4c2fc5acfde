"""Judges one role's answers on the cases of one family."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

import numpy as np

from harness.binding.guard import Splits
from harness.binding.player import Player, Precision
from harness.binding.script import Answer, Script, run_script, script_for
from harness.binding.stage import Stage
from harness.checks.comparison import LOOSE_TALLY, Objection, Ruling, Scales, agree, erred_tally
from harness.checks.search import Failure, Tally
from harness.checks.show import rows_of, show, show_inputs
from harness.data.draw import Draw
from harness.data.families import FAMILIES, Case
from harness.data.families.case import arrays, width
from harness.errors import SubjectError
from harness.oracles.open_answer import HOLDS_NAN, Open, Undefined, undefined
from harness.result import Counterexample

REFUSED = "The subject refused the input"
WIDEST_TO_SHRINK = 20  # columns; past this, the referee takes too long over each attempt

Attempt = Answer | SubjectError


@dataclass(frozen=True)
class Details:
    """What a diagnosis and a pasted test need to know of a failure."""

    objection: Objection | None = None
    truth: Any = None  # the referee's answer for the part, or Undefined
    got: Any = None
    may_refuse: bool = False
    changed_input: str = ""


class FamilyTrial:
    def __init__(self, stage: Stage, player: Player, family: str) -> None:
        self.stage, self.player, self.role = stage, player, player.role
        self.family_name, self.family = family, FAMILIES[family]
        self.referee = stage.referee(self.role.name)
        self._oracles = stage.oracles(self.role.name) if self.family.asks_oracles else {}
        self._scripts: dict[Any, Script] = {}
        # By id, with the case kept alive. The shrinker asks about each case several times.
        self._rulings: dict[int, tuple[Case, Ruling | Undefined]] = {}

    def make(self, draw: Draw, index: int) -> Case:
        case = self.family.make(draw, self.role, index)
        return replace(case, inputs=self.role.without(case.inputs, self.player.lacks))

    def judge(self, case: Case, tally: Tally) -> Failure | None:
        got = self.attempt(self.player, case)
        plain = replace(case, prepare=()) if case.prepare else case
        theirs = {name: self.attempt(oracle, plain) for name, oracle in self._oracles.items()}
        if isinstance(got, dict):
            for part in self.role.parts:
                if part.expression not in got:
                    tally.not_checked[f"{part.optional} of {self.role.name}, which it lacks."] = (
                        None
                    )
            if self.family.trusts_oracles and self._all_agree(got, list(theirs.values()), case):
                tally.judged += 1
                return None

        ruling = self.rule(case)
        failure = self._against(ruling, got, case)
        # Numbers that are hard or degenerate, as rounding to integers can leave them, are another
        # family's to report, unless the form plays a part. One waiver then covers one fault.
        is_mixed = failure and case.prepare and (case.has_hard_numbers or has_no_answer(ruling))
        if is_mixed and self._against(ruling, self.attempt(self.player, plain), plain):
            return None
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

    def can_shrink(self, case: Case) -> bool:
        return width(case.inputs) <= WIDEST_TO_SHRINK

    def is_fair(self, case: Case, original: Case) -> bool:
        """Shrinking must not drift into a degenerate case, nor one that right code fails."""
        reference = self.stage.reference(self.role.name)
        if isinstance(self.attempt(reference, case), SubjectError) != isinstance(
            self.attempt(reference, original), SubjectError
        ):
            return False
        if _degeneracy(self.rule(original)) != _degeneracy(self.rule(case)):
            return False
        return bool(self.player.definition) or not self.played_by(reference).judge(case, Tally())

    def played_by(self, player: Player) -> Self:
        """The same family for another player, judged by the referee alone."""
        trial = copy(self)
        trial.player, trial._oracles = player, {}
        if player.precision != self.player.precision:
            trial._rulings = {}
        return trial

    def script(self, player: Player, case: Case) -> Script:
        key = (player.names_counts, tuple(case.inputs), case.prepare, case.scenario)
        if key not in self._scripts:
            self._scripts[key] = script_for(player, case.inputs, case.prepare, case.scenario)
        return self._scripts[key]

    def attempt(self, player: Player, case: Case) -> Attempt:
        try:
            return run_script(player, self.script(player, case), case.inputs)[0]
        except SubjectError as error:
            return error

    def rule(self, case: Case) -> Ruling | Undefined:
        recent = self._rulings
        entry = recent.pop(id(case)) if id(case) in recent else (case, self._ask_referee(case))
        recent[id(case)] = entry
        if len(recent) > 3:
            del recent[next(iter(recent))]
        return entry[1]

    def precision(self, case: Case) -> Precision:
        declared = self.player.precision
        return replace(declared, single=True) if case.is_single else declared

    def scales(self, case: Case) -> Scales:
        return {p.expression: partial(p.scale, case.inputs) for p in self.role.parts if p.scale}

    def error(self, error: SubjectError, case: Case, may_refuse: bool = False) -> Failure:
        return Failure(
            f"{self.role.name} ({self.player.label}) {error.problem}{_given(case)}.",
            ("error", error.problem.partition(":")[0][:30]),
            partial(self.counterexample, case, ()),
            verdict="error",
            details=Details(may_refuse=may_refuse),
        )

    def counterexample(self, case: Case, answers: tuple[tuple[str, str], ...]) -> Counterexample:
        lines = self.script(self.player, case).lines if case.scenario else case.prepare
        if steps := [line for line in lines if not line.startswith("import")]:
            answers = (("after", "\n".join(steps)), *answers)
        return Counterexample(show_inputs(case.inputs), answers, rows_of(case.inputs))

    def _all_agree(self, got: Answer, theirs: list[Attempt], case: Case) -> bool:
        precision, scales = self.precision(case), self.scales(case)
        return bool(theirs) and all(
            isinstance(other, dict) and agree(got, other, precision, scales) for other in theirs
        )

    def _ask_referee(self, case: Case) -> Ruling | Undefined:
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
            answer = {part: _given_nan(value) for part, value in answer.items()}
        return Ruling(answer, ask, self.precision(case), self.scales(case))

    def _against(self, ruling: Ruling | Undefined, got: Attempt, case: Case) -> Failure | None:
        is_undefined = has_no_answer(ruling)
        may_refuse = case.may_refuse or is_undefined
        if isinstance(got, SubjectError):
            is_refusal = got.raised or (is_undefined and got.problem.startswith("returned None"))
            return None if is_refusal and may_refuse else self.error(got, case, may_refuse)
        if isinstance(ruling, Undefined):
            return self._invented(ruling, got, case)
        if (objection := ruling.objection(got, squeeze=case.has_columns)) is None:
            return None
        part = objection.part
        details = Details(objection, ruling.answer[part], got[part], may_refuse)
        if objection.kind == "splits":
            reason, manner = objection.sentence, objection.assertion[:12]
        else:
            reason = f"{named(part)} is wrong{_given(case)}. {objection.sentence}".strip()
            manner = "finite" if np.isfinite(got[part]).all() else "not finite"
        key = (part, objection.kind, manner)
        shown = self._beside_oracles(case, details)
        return Failure(reason, key, shown, details=details, size=objection.size)

    def _invented(self, why: Undefined, got: Answer, case: Case) -> Failure | None:
        part, value = next(iter(got.items()))
        if len(value) == 0 if isinstance(value, Splits) else not np.isfinite(value).any():
            return None
        details = Details(Objection(part, "undefined"), why, value, may_refuse=True)
        return Failure(
            f"It gives an answer where there is none, as {why}. It should raise, or give NaN.",
            ("undefined", str(why)),
            self._beside_oracles(case, details),
            details=details,
        )

    def _beside_oracles(self, case: Case, details: Details) -> Callable[[], Counterexample]:
        def counterexample() -> Counterexample:
            assert details.objection
            answers = [(self.player.label, show(details.got))]
            for name, oracle in self.stage.oracles(self.role.name).items():
                if oracle is not self.referee:
                    theirs = self.attempt(oracle, replace(case, prepare=()))
                    part = details.objection.part
                    text = show(theirs.get(part)) if isinstance(theirs, dict) else "refuses"
                    answers.append((oracle.label if name in oracle.label else name, text))
            truth = details.truth
            right = f"undefined: {truth}" if isinstance(truth, Undefined) else show(truth)
            if not self.role.shuffles(case.inputs):  # the referee judges shuffles, but makes none
                answers.append((self.referee.label, right))
            return self.counterexample(case, tuple(answers))

        return counterexample


def named(part: str) -> str:
    return "The result" if part == "result" else part


def has_no_answer(ruling: Ruling | Undefined) -> bool:
    return isinstance(ruling, Undefined) or bool(ruling.undefined)


def _given(case: Case) -> str:
    if not case.label:
        return ""
    if case.scenario:
        return f" {case.label}"
    # Shrinking keeps the form of the input, but may lose what else was special about it.
    return f", given {case.label}" if case.prepare else f" (first seen on {case.label})"


def _given_nan(value: Any) -> Any:
    """NaN in the input entitles the subject to refuse, unless the role says what a NaN does."""
    if not isinstance(value, Open):
        return value if isinstance(value, Splits) else undefined(HOLDS_NAN, value)
    return replace(value, undefined=HOLDS_NAN) if isinstance(value.usual, Splits) else value


def _degeneracy(ruling: Ruling | Undefined) -> tuple[str, bool]:
    if isinstance(ruling, Undefined):
        return str(ruling), True
    is_open = [
        isinstance(p, Open) and not isinstance(p.usual, Splits) for p in ruling.answer.values()
    ]
    return ruling.undefined, any(is_open)
