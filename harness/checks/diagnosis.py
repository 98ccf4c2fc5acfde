"""Says what a wrong answer equals, if that holds on every case tried. Otherwise it says nothing."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np

from harness.binding.loading import declaring
from harness.binding.player import Player, Precision
from harness.binding.script import Answer
from harness.checks.comparison import Ruling, agree, size_of, tight, within
from harness.checks.family import Details, FamilyTrial
from harness.checks.search import Stream, Tally
from harness.checks.show import rows_of
from harness.data.draw import Array
from harness.data.families import Case
from harness.data.families.case import arrays
from harness.errors import SubjectError
from harness.faults import FAULTS
from harness.roles.conventions import conventions_of

ORDINARY_CASES = 24
FAMILY_CASES = 30

Relation = Callable[[Array, int], Any]  # from the right answer and the number of rows

_RELATIONS: dict[str, Relation] = {
    "is the right one with its sign reversed": lambda right, n: -right,
    "is the absolute value of the right one": lambda right, n: abs(right),
    "is the square of the right one: a square root is missing": lambda right, n: right**2,
    "is the square root of the right one": lambda right, n: np.sqrt(right),
    "is 1 minus the right one": lambda right, n: 1 - right,
    "is the reciprocal of the right one": lambda right, n: 1 / right,
    "is the right one times n, the number of rows": lambda right, n: right * n,
    "is the right one divided by n, the number of rows": lambda right, n: right / n,
    "is the right one divided by 2n, twice the number of rows": lambda right, n: right / (2 * n),
    "is the right one times n/(n − 1)": lambda right, n: right * n / (n - 1),
    "is the right one times (n − 1)/n": lambda right, n: right * (n - 1) / n,
    "is the right one times √(n/(n − 1))": lambda right, n: right * np.sqrt(np.divide(n, n - 1)),
    "is the right one times √((n − 1)/n)": lambda right, n: right * np.sqrt((n - 1) / n),
    "is the right one in reverse order": lambda right, n: right[::-1] if right.ndim else right,
}


@dataclass(frozen=True)
class _Seen:
    """The subject's and the referee's value of the failing part, on one case."""

    got: Array
    right: Array
    case: Case

    def matches(self, guess: Any, precision: Precision) -> bool:
        guess = np.asarray(guess, dtype=float)
        allowed = 10 * tight(guess, precision)
        return guess.shape == self.got.shape and bool(within(self.got, guess, allowed).all())


def diagnose(trial: FamilyTrial, stream: Stream, case: Case, details: Details) -> str:
    if case.scenario or details.objection is None:
        return ""
    return _Diagnosis(trial, stream, case, details).text()


class _Diagnosis:
    def __init__(self, trial: FamilyTrial, stream: Stream, case: Case, details: Details) -> None:
        assert details.objection
        self._trial, self._stream, self._case = trial, stream, case
        self._player, self._part = trial.player, details.objection.part
        ordinary = FamilyTrial(trial.stage, trial.player, "ordinary")
        self._ordinary = [ordinary.make(stream.draw(n), n) for n in range(ORDINARY_CASES)]
        self._cases = [case, *self._ordinary]
        self._on_all = f"On all {len(self._cases)} cases tried"
        self._seen = list(map(self._see, self._cases))

    def text(self) -> str:
        declaration = next(self._declarations(), "")
        if declaration:
            return declaration
        found = [next(self._relations(), ""), next(self._look_alikes(), "")]
        return " ".join(filter(None, found)) or next(self._lost_digits(), "")

    def _see(self, case: Case) -> _Seen | None:
        got, ruling = self._trial.attempt(self._player, case), self._trial.rule(case)
        if isinstance(got, SubjectError) or not isinstance(ruling, Ruling):
            return None
        pair = got.get(self._part), ruling.answer[self._part]
        is_plain = all(isinstance(value, np.ndarray) for value in pair)
        return _Seen(*pair, case) if is_plain else None  # type: ignore[arg-type]

    def _passes(self, player: Player, cases: list[Case]) -> bool:
        stage = replace(self._trial.stage, subject={player.role.name: player})
        trial, tally = FamilyTrial(stage, player, "degenerate"), Tally()
        return not any(trial.judge(case, tally) for case in cases) and not tally.counts

    def _declarations(self) -> Iterator[str]:
        player, role = self._player, self._player.role.name

        def advice(finding: str, key: str) -> str:
            return (
                f"{self._on_all}, your code {finding}. If that is meant, declare it in harness.yaml:\n"
                f"  {role}: {{call: {player.label}, {key}}}"
            )

        if player.convention and not player.definition and player.undeclared:
            if self._passes(player.undeclared, self._cases):
                yield f"{self._on_all}, your code is right as it stands. Remove its `convention`."
        for name, convention in conventions_of(role).items():
            if self._passes(declaring(player.undeclared or player, name), self._cases):
                yield advice(convention.meaning, f"convention: {name}")
        if str(player.precision) or not all(self._seen):
            return
        every = np.concatenate([seen.got.ravel() for seen in self._seen if seen])
        every = every[np.isfinite(every)]
        for places in range(1, 9):
            is_rounded = every.size and np.allclose(every, every.round(places), rtol=1e-14, atol=0)
            if is_rounded and self._passes(
                replace(player, precision=Precision(decimals=places)), self._cases
            ):
                yield advice(
                    f"is right but rounded to {places} decimals",
                    f"precision: {{decimals: {places}}}",
                )

    def _relations(self) -> Iterator[str]:
        every = [seen for seen in self._seen if seen]
        if len(every) < len(self._seen):
            return
        precision = self._player.precision
        subject = f"{self._on_all}, {'your result' if self._part == 'result' else self._part}"
        relations = dict(_RELATIONS)
        if (factor := _factor(every[-1])) is not None:
            relations[f"is the right one times {factor}"] = lambda right, n: right * float(factor)
        for words, relation in relations.items():
            if all(
                s.matches(
                    relation(s.right, rows_of(dict([next(iter(s.case.inputs.items()))]))), precision
                )
                for s in every
            ):
                yield f"{subject} {words}."
        if self._are_swapped():
            first, second = self._player.role.data[:2]
            yield f"{subject} is what the role gives with {first} and {second} swapped."
        for words, ours, theirs in (
            ("later", slice(1, None), slice(-1)),
            ("earlier", slice(-1), slice(1, None)),
        ):
            long = [seen for seen in every if seen.got.ndim and seen.got.shape == seen.right.shape]
            shifted = [replace(s, got=s.got[ours], right=s.right[theirs]) for s in long]
            varies = sum(len(np.unique(s.right)) > 2 for s in shifted) > len(every) / 3
            known = [(s, np.isfinite(s.right)) for s in shifted]
            if (
                len(long) == len(every)
                and varies
                and all(
                    replace(s, got=s.got[mask]).matches(s.right[mask], precision)
                    for s, mask in known
                )
            ):
                yield f"{subject} is the right one, shifted one row {words}."

    def _are_swapped(self) -> bool:
        role, call = self._player.role, self._player.call
        if role.data[:2] not in (("y_true", "y_pred"), ("x", "y")):
            return False
        swapped = replace(
            self._player, call=lambda a, b, *rest, **options: call(b, a, *rest, **options)
        )
        return self._passes(swapped, self._cases)

    def _look_alikes(self) -> Iterator[str]:
        trial, role = self._trial, self._player.role
        more = (
            []
            if trial.family.make is FamilyTrial(trial.stage, trial.player, "ordinary").family.make
            else range(FAMILY_CASES)
        )
        cases = [*self._cases, *(trial.make(self._stream.draw(n), n) for n in more)]
        answers: dict[int, Answer | SubjectError] = {}

        def is_alike(fault: Player, number: int) -> bool:
            case = cases[number]
            if number not in answers:
                answers[number] = trial.attempt(self._player, case)
            ours, theirs = answers[number], trial.attempt(fault, case)
            if isinstance(ours, dict) and isinstance(theirs, dict):
                if agree(ours, theirs, trial.precision(case), trial.scales(case)):
                    return True
            # Two right answers may differ, as when one side refuses.
            return number > 0 and not any(
                trial.played_by(p).judge(case, Tally()) for p in (self._player, fault)
            )

        for fault in FAULTS:
            if fault.role == role.name and fault.kind != "state":
                player = Player(role, fault.call, fault.name)
                if all(is_alike(player, number) for number in range(len(cases))):
                    yield (
                        f"On all {len(cases)} cases tried, your code goes wrong exactly where and "
                        f"as an implementation does that {fault.mistake}."
                    )

    def _lost_digits(self) -> Iterator[str]:
        first, *ordinary = self._seen
        if not first or not all(seen and seen.got.shape == seen.right.shape for seen in self._seen):
            return
        player, count = self._player, len(ordinary)
        digits = min(_digits(seen) for seen in ordinary if seen)
        if self._passes(player, self._ordinary):
            if self._case.label.startswith("data") and not self._case.prepare:
                yield (
                    f"It is right on all {count} ordinary cases tried. Here it keeps about "
                    f"{_digits(first)} of the 16 digits, where a stable method keeps enough to pass."
                )
        elif digits >= 3 and not str(player.precision):
            single = replace(player, precision=Precision(single=True))
            key = (
                "float32"
                if self._passes(single, self._ordinary)
                else f"{{iterative: 1e-{digits - 1}}}"
            )
            yield (
                f"On all {count} ordinary cases tried, at least {digits} digits are right. If your "
                f"code is meant to be only that accurate, declare `precision: {key}`."
            )


def did_not_converge(trial: FamilyTrial, case: Case, details: Details) -> bool:
    """Whether a declared iterative method fails here, but gets the same data right once rescaled."""
    if not trial.player.precision.tolerance or case.scenario or details.objection is None:
        return False
    if details.objection.kind != "value":
        return False
    inputs = dict(case.inputs)
    for unit in "xy":
        if names := arrays(inputs, unit):
            first = inputs[names[0]]
            centre, spread = (
                first.mean(axis=0),
                np.where(first.std(axis=0) > 0, first.std(axis=0), 1),
            )
            inputs |= {name: (inputs[name] - centre) / spread for name in names}
    tally = Tally()
    return trial.judge(replace(case, inputs=inputs), tally) is None and not tally.counts


def _factor(seen: _Seen) -> Fraction | str | None:
    if seen.got.shape != seen.right.shape or not np.isfinite(seen.right).any():
        return None
    largest = np.nanargmax(abs(seen.right))
    ratio = seen.got.flat[largest] / seen.right.flat[largest]
    if not np.isfinite(ratio) or ratio == 0 or abs(ratio - 1) < 1e-6:
        return None
    simple = Fraction(ratio).limit_denominator(1000)
    return simple if abs(simple - ratio) < 1e-9 * abs(ratio) else f"{ratio:.10g}"


def _digits(seen: _Seen) -> int:
    known = np.isfinite(seen.right)
    errors = abs(seen.got - seen.right)[known] / size_of(seen.right)[known]
    worst = np.nan_to_num(errors, nan=np.inf if np.isnan(seen.got[known]).any() else 0).max(
        initial=0
    )
    return int(np.clip(-np.log10(max(worst, 1e-16)), 0, 16))
