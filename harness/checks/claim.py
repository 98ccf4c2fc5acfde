"""What every claim written in expressions shares: drawing its data, and working out its names."""

from collections.abc import Iterator, Mapping
from copy import copy
from functools import partial
from typing import Any, Self

import numpy as np

from harness.binding.player import Cast, Player, Precision
from harness.binding.stage import Stage
from harness.checks.given import Values, flattened, restored
from harness.checks.search import Failure, Tally
from harness.checks.show import rows_of, show_inputs
from harness.data.draw import Draw
from harness.data.families import Case
from harness.errors import FileMistakes, Mistake, NotChecked, SubjectError
from harness.oracles.open_answer import Undefined
from harness.result import Counterexample
from harness.roles import ROLES
from harness.spec import limits
from harness.spec.evaluate import Context, evaluate, items_of
from harness.spec.expression import Expression
from harness.spec.model import Spec, Step
from harness.spec.role_calls import RoleCalls
from harness.spec.values import BadValue, Swept, gathered, numbers

REDRAWS = 1000
UNDEFINED = "The answer was undefined, so nothing was decided"


def refusal(expression: Expression, message: str) -> FileMistakes:
    return FileMistakes([expression.mistake(expression.tree, message)])


class Claim:
    """A subclass says in `decide` what it is for one case to fail."""

    def __init__(self, spec: Spec, stage: Stage) -> None:
        self.spec, self.stage = spec, stage
        self.cast = stage.cast(spec.roles)
        self.bound = [role for role in spec.roles if role in stage.subject]
        self.precisions = {role: player.precision for role, player in self.cast.items()}
        self.precision = max(self.precisions.values(), key=lambda p: (p.relative, p.absolute))

    def decide(self, case: Case, tally: Tally) -> Failure | None:
        raise NotImplementedError

    def make(self, draw: Draw, index: int) -> Case:
        for _ in range(REDRAWS if self.spec.is_random else 1):
            context = self._context(draw=draw)
            values: Values = {}
            if sweep := self.spec.sweep:
                values[sweep.name] = Swept(self._items(sweep, values, context, limits.SWEEP_POINTS))
            for step in self.spec.given:
                values[step.name] = self._value(step, values, context)
            case = Case(flattened(values))
            if self._is_wanted(case):
                return case
        raise refusal(self.spec.where[0], "no case meets these conditions.")

    def judge(self, case: Case, tally: Tally) -> Failure | None:
        try:
            return self.decide(case, tally)
        except NotChecked as lack:
            tally.not_checked[str(lack)] = None
            return None
        except (SubjectError, FileMistakes) as trouble:
            return self.attribute(trouble, case, tally)

    def attribute(
        self, trouble: SubjectError | FileMistakes, case: Case, tally: Tally
    ) -> Failure | None:
        """The subject is at fault only if the referee gets through the same case."""
        try:
            self.played_by(self.referees()).decide(case, Tally())
        except Undefined as why:
            tally.counts[f"{UNDEFINED} ({why})"] += 1
            return None
        except SubjectError as error:
            if self._has_referee(error.role):
                first = trouble if isinstance(trouble, SubjectError) else error
                message = f"the spec gives {first.role} an input that it cannot take: it "
                raise FileMistakes([Mistake(self.spec.place, message + first.problem)]) from None
        shown = partial(self.counterexample, case, ())
        if isinstance(trouble, FileMistakes):
            place, message = trouble.mistakes[0].place, trouble.mistakes[0].message
            reason = f"With the subject's answers, line {place.line} fails: {message}"
            return Failure(reason, ("unusable", place), shown)
        label = self.cast[trouble.role].label
        key = ("error", trouble.role, trouble.problem.partition(":")[0][:30])
        if trouble.role not in self.bound:
            reason = f"The reference {trouble.role} cannot use the subject's answer"
            return Failure(f"{reason}: it {trouble.problem}.", key, shown)
        return Failure(
            f"{trouble.role} ({label}) {trouble.problem}.", key, shown, "error", trouble.role
        )

    def can_shrink(self, case: Case) -> bool:
        return True

    def is_fair(self, case: Case, original: Case) -> bool:
        def outcome(tried: Case) -> tuple[bool, int]:
            tally = Tally()
            return trusted.decide(tried, tally) is None, min(tally.judged, 1)

        trusted = self.played_by(self.references())
        return self._is_wanted(case) and outcome(case) == outcome(original)

    def played_by(self, cast: Cast) -> Self:
        other = copy(self)
        other.cast = cast
        return other

    def references(self) -> Cast:
        return {role: self.stage.reference(role) for role in self.cast}

    def referees(self) -> Cast:
        return {role: self._referee(role) for role in self.cast}

    def _referee(self, role: str) -> Player:
        if not self._has_referee(role):  # its own reruns still show what rounding can do
            return self.cast[role]
        # The referee only judges splits. It does not shuffle, so the reference makes them.
        is_splitter = self.cast[role].role.shape == "splitter"
        return self.stage.reference(role) if is_splitter else self.stage.referee(role)

    def _has_referee(self, role: str) -> bool:
        return role in ROLES or bool(self.stage.oracles(role))

    def rounds(
        self, case: Case, coarseness: Mapping[str, Precision] | None = None
    ) -> Iterator[tuple[Values, Context]]:
        """Every name's value, once for each combination of the `for_each` items."""
        context = self._context(call_role=RoleCalls(self.cast, coarseness))

        def expand(values: Values, steps: tuple[Step, ...]) -> Iterator[Values]:
            for position, step in enumerate(steps):
                if step.is_loop:
                    for item in self._items(step, values, context, limits.STEPS):
                        self._take_step(step, context)
                        yield from expand(values | {step.name: item}, steps[position + 1 :])
                    return
                values[step.name] = self._value(step, values, context)
            yield values

        for values in expand(restored(case.inputs, self.spec), self.spec.steps):
            yield _with_sweeps_gathered(values, self.spec), context

    def counterexample(self, case: Case, answers: tuple[tuple[str, str], ...]) -> Counterexample:
        inputs = flattened(restored(case.inputs, self.spec))
        used = {name: value for name, value in inputs.items() if self.spec.reads(name)}
        return Counterexample(show_inputs(used), answers, rows_of(used))

    def _context(self, **shared: Any) -> Context:
        return Context(folder=self.stage.data, generators=self.stage.generators, **shared)

    def _is_wanted(self, case: Case) -> bool:
        if not self.spec.where:
            return True
        values = _with_sweeps_gathered(restored(case.inputs, self.spec), self.spec)
        return all(
            condition(e, evaluate(e, values, self._context())).all() for e in self.spec.where
        )

    def _value(self, step: Step, values: Values, context: Context) -> Any:
        if not step.is_swept:
            return evaluate(step.expression, values, context)
        swept = {name: value for name, value in values.items() if isinstance(value, Swept)}
        points = (dict(zip(swept, at, strict=True)) for at in zip(*swept.values(), strict=True))
        self._take_step(step, context, len(next(iter(swept.values()))))
        return Swept(evaluate(step.expression, values | point, context) for point in points)

    def _items(self, step: Step, values: Values, context: Context, most: int) -> list[Any]:
        try:
            items = items_of(evaluate(step.expression, values, context))
            if not 0 < len(items) <= most:
                raise BadValue(f"this list has {len(items):,} items; it needs 1 to {most:,}.")
        except BadValue as error:
            raise refusal(step.expression, str(error)) from None
        return [item.item() if isinstance(item, np.generic) else item for item in items]

    def _take_step(self, step: Step, context: Context, count: int = 1) -> None:
        try:
            context.take_step(count)
        except BadValue as error:
            raise refusal(step.expression, str(error)) from None


def as_array(expression: Expression, value: Any) -> Any:
    """A value that a claim compares: some numbers, and at least one."""
    try:
        array = numbers(value)
    except BadValue as error:
        raise refusal(expression, str(error)) from None
    if array.size == 0:
        raise refusal(expression, "this array is empty, so there is nothing to check.")
    return array


def condition(expression: Expression, value: Any) -> Any:
    as_array(expression, value)
    if np.asarray(value).dtype != bool:
        raise refusal(expression, "this is a number, not something that is true or false.")
    return np.asarray(value)


def _with_sweeps_gathered(values: Values, spec: Spec) -> Values:
    try:
        return {n: gathered(v) if isinstance(v, Swept) else v for n, v in values.items()}
    except BadValue as error:
        raise FileMistakes([Mistake(spec.place, str(error))]) from None
