"""Says what a wrong answer equals, if that holds on every case tried. Otherwise it says nothing."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from harness.binding.loading import declaring
from harness.binding.player import Player, Precision
from harness.checks.comparison import Ruling, agree
from harness.checks.family import REFUSED, Attempt, Details, FamilyTrial
from harness.checks.relations import Pair, relations
from harness.checks.search import Stream, Tally
from harness.data.families import Case
from harness.data.families.case import arrays
from harness.faults import FAULTS, Fault
from harness.roles.conventions import conventions_of

ORDINARY_CASES = 24
FAMILY_CASES = 30


def diagnose(trial: FamilyTrial, stream: Stream, case: Case, details: Details) -> str:
    if case.scenario or details.objection is None:
        return ""
    diagnosis = _Diagnosis(trial, stream, case, details.objection.part)
    if declaration := next(diagnosis.declarations(), ""):
        return declaration
    relation = next(diagnosis.relations(), "")
    if (alike := next(diagnosis.look_alikes(), None)) is None:
        return relation or diagnosis.lost_digits()
    fault, cases = alike
    if relation:
        return f"{relation}\nThat happens in an implementation that {fault.mistake}."
    return (
        f"On all {cases} cases tried, your code behaves as an implementation that {fault.mistake}."
    )


def did_not_converge(trial: FamilyTrial, case: Case, details: Details) -> bool:
    """Whether a declared iterative method fails here, but is right once the data is tamed."""
    is_wrong_value = details.objection and details.objection.kind == "value"
    if not (trial.player.precision.tolerance and is_wrong_value):
        return False
    inputs = dict(case.inputs)
    for names in filter(None, (arrays(inputs, unit) for unit in "xy")):
        tables = {name: inputs[name].reshape(len(inputs[name]), -1) for name in names}
        centre = tables[names[0]].mean(axis=0)
        if not np.isfinite(centre).all():
            return False
        _, sizes, turn = np.linalg.svd(tables[names[0]] - centre, full_matrices=False)
        if len(sizes) < len(centre):
            return False
        whiten = turn.T / np.where(sizes > 0, sizes, 1) * np.sqrt(len(tables[names[0]]))
        # Still off centre, off scale and correlated, or a mistake in handling those would hide.
        mixing = 1.3 * np.eye(len(sizes)) + 0.2
        inputs |= {
            name: ((table - centre) @ whiten @ mixing + 0.6).reshape(inputs[name].shape)
            for name, table in tables.items()
        }
    tally = Tally()
    return trial.judge(replace(case, inputs=inputs), tally) is None and not tally.counts


class _Diagnosis:
    def __init__(self, trial: FamilyTrial, stream: Stream, case: Case, part: str) -> None:
        self._trial, self._stream, self._player, self._part = trial, stream, trial.player, part
        ordinary = FamilyTrial(trial.stage, trial.player, "ordinary")
        self._ordinary = [ordinary.make(stream.draw(n), n) for n in range(ORDINARY_CASES)]
        self._cases = [case, *self._ordinary]
        self._on_all = f"On all {len(self._cases)} cases tried"
        pairs = list(filter(None, map(self._pair, self._cases)))
        self._pairs = pairs if len(pairs) == len(self._cases) else []

    def declarations(self) -> Iterator[str]:
        player, role = self._player, self._player.role.name

        def advice(finding: str, key: str) -> str:
            is_short = not re.search(r"^(def|class) ", (player.undeclared or player).source, re.M)
            line = f"{role}: {{call: {player.label}, {key}}}"
            if not is_short or str(player.precision):
                line = f"{key}    # beside the other keys of {role}"
            return (
                f"{self._on_all}, your code {finding}.\n"
                f"If that is meant, declare it in harness.yaml:\n  {line}"
            )

        if player.undeclared and self._passes(player.undeclared, self._cases):
            yield f"{self._on_all}, your code is right as it stands. Remove its `convention`."
        for name, convention in conventions_of(role).items():
            if self._passes(declaring(player.undeclared or player, name), self._cases):
                yield advice(convention.meaning, f"convention: {name}")
        places = None if str(player.precision) else self._decimals()
        if places and self._passes(
            replace(player, precision=Precision(decimals=places)), self._cases
        ):
            yield advice(
                f"is right but rounded to {places} decimals", f"precision: {{decimals: {places}}}"
            )

    def relations(self) -> Iterator[str]:
        player, role = self._player, self._player.role
        subject = f"{self._on_all}, {'your result' if self._part == 'result' else self._part} is"
        for words in relations(self._pairs, player.precision) if self._pairs else ():
            yield f"{subject} {words}."
        has_pair = role.data[:2] in (("y_true", "y_pred"), ("x", "y"))
        if has_pair and not self._passes(player, self._ordinary):
            swapped = replace(player, call=lambda a, b, *c, **d: player.call(b, a, *c, **d))
            if self._passes(swapped, self._cases):
                yield f"{subject} what the role gives with {' and '.join(role.data[:2])} swapped."

    def look_alikes(self) -> Iterator[tuple[Fault, int]]:
        """Each planted fault that the subject matches, and on how many cases."""
        trial, role = self._trial, self._player.role
        more = range(FAMILY_CASES * (trial.family_name != "ordinary"))
        cases = [*self._cases, *(trial.make(self._stream.draw(n), n) for n in more)]

        @cache
        def ours(number: int) -> Attempt:
            return trial.attempt(self._player, cases[number])

        def is_alike(fault: Player, number: int) -> bool:
            case = cases[number]
            pair = ours(number), trial.attempt(fault, case)
            if isinstance(pair[0], dict) and isinstance(pair[1], dict):
                precision, scales = trial.precision(case), trial.scales(case)
                if agree(pair[0], pair[1], precision, scales):
                    return True
            # Two right answers may differ, as when one side refuses.
            players = (trial.played_by(self._player), trial.played_by(fault))
            return number > 0 and not any(player.judge(case, Tally()) for player in players)

        for fault in FAULTS:
            if fault.role == role.name and fault.kind != "state":
                player = Player(role, fault.call, fault.name)
                if all(is_alike(player, number) for number in range(len(cases))):
                    yield fault, len(cases)

    def lost_digits(self) -> str:
        if not self._pairs:
            return ""
        first, *ordinary = self._pairs
        player, digits = self._player, min(pair.digits for pair in ordinary)
        on_ordinary = f"On all {len(ordinary)} ordinary cases tried,"
        if self._passes(player, self._ordinary):
            kept = (
                f"only about {first.digits} of the 16 digits are"
                if first.digits > 1
                else "no digit is"
            )
            finding = (
                f"{on_ordinary} it is right. Here {kept} right, and a stable method keeps more."
            )
            return finding if self._trial.family_name == "conditioning" else ""
        if digits < 3 or str(player.precision):
            return ""
        finding = f"{on_ordinary} at least {digits} digits are right."
        if self._works_in_float32():
            return (
                f"{finding} It works in float32.\nIf that is meant, declare `precision: float32`."
            )
        if player.role.shape == "model":
            key = f"{{iterative: 1e-{digits - 1}}}"
            return f"{finding}\nIf it is an iterative solver, declare `precision: {key}`."
        return finding

    def _works_in_float32(self) -> bool:
        """Whether it rounds its answers to float32, or cannot tell its inputs from rounded ones."""

        def single(values: Any) -> Any:
            return values.astype(np.float32).astype(float)

        def is_blind(case: Case, pair: Pair) -> bool:
            inputs = case.inputs | {name: single(case.inputs[name]) for name in arrays(case.inputs)}
            again = self._pair(replace(case, inputs=inputs))
            return any(
                np.array_equal(pair.got, same, equal_nan=True)
                for same in (single(pair.got), again.got if again else ())
            )

        declared = replace(self._player, precision=Precision(single=True))
        pairs = zip(self._ordinary, self._pairs[1:], strict=True)
        return all(is_blind(*pair) for pair in pairs) and self._passes(declared, self._ordinary)

    def _pair(self, case: Case) -> Pair | None:
        answer, ruling = self._trial.attempt(self._player, case), self._trial.rule(case)
        if not isinstance(answer, dict) or not isinstance(ruling, Ruling):
            return None
        got, right = answer.get(self._part), ruling.answer.get(self._part)
        if (
            isinstance(got, np.ndarray)
            and isinstance(right, np.ndarray)
            and got.shape == right.shape
        ):
            return Pair(got, right, len(next(iter(case.inputs.values()))))
        return None

    def _decimals(self) -> int | None:
        every = np.concatenate([[], *(pair.got[np.isfinite(pair.got)] for pair in self._pairs)])
        fits = (n for n in range(1, 9) if np.allclose(every, every.round(n), rtol=1e-14, atol=0))
        return next(fits, None) if every.size else None

    def _passes(self, player: Player, cases: list[Case]) -> bool:
        stage = replace(self._trial.stage, subject={player.role.name: player})
        trial, tally = FamilyTrial(stage, player, "degenerate"), Tally()  # it asks only the referee
        return not any(trial.judge(case, tally) for case in cases) and not tally.counts[REFUSED]
