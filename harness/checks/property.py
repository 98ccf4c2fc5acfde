"""Claims that hold on every case: `always`."""

import ast
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from harness.checks.claim import Claim
from harness.checks.comparison import TOO_LOOSE_TO_PASS, growing_spreads
from harness.checks.search import Failure, Tally
from harness.checks.show import show
from harness.checks.sides import Sides, measured
from harness.data.families import Case
from harness.errors import HarnessError
from harness.spec.model import Always
from harness.spec.statements import IS_TRUE, is_fixed

LOOSE_COMPARISON = "Rounding alone could explain a large gap, so a comparison decided nothing"


class PropertyClaim(Claim):
    @property
    def check(self) -> Always:
        assert isinstance(self.spec.check, Always)
        return self.spec.check

    def decide(self, case: Case, tally: Tally) -> Failure | None:
        every = measured(self.check.statements, self.rounds(case))
        tally.judged += 1
        tally.observe(every[0].values)
        if not (sides := self._first_false(case, every, tally)):
            return None
        text = sides.statement.expression.text
        return Failure(
            f"This is false: {text}",
            ("false", text),
            lambda: self.counterexample(case, self._operand_texts(sides)),
        )

    def _first_false(self, case: Case, every: list[Sides], tally: Tally) -> Sides | None:
        """A comparison that fails at first sight stands if rounding can explain the gap."""
        doubtful = [n for n, sides in enumerate(every) if not sides.holds(self.precision).all()]
        if not doubtful:
            return None
        for n in doubtful:
            if not every[n].allows_rounding(self.precision):
                return every[n]

        is_far_off = any(self._is_far_off(every[n]) for n in doubtful)

        def still_false(spreads: dict[int, Any], times: int = 1) -> list[int]:
            holds = {n: every[n].holds(self.precision, times * spreads.get(n, 0)) for n in doubtful}
            return [n for n in doubtful if not holds[n].all()]

        for reruns, spreads in enumerate(self._spreads(case, every), start=1):
            if not (doubtful := still_false(spreads)):
                tally.counts.update([LOOSE_COMPARISON] * is_far_off)
                return None
            # More reruns will not widen the allowance a thousandfold. At a coarse precision they
            # may, by tipping a near tie.
            if reruns >= 2 and not str(self.precision) and (hopeless := still_false(spreads, 1000)):
                return every[hopeless[0]]
        return every[doubtful[0]]

    def _is_far_off(self, sides: Sides) -> bool:
        """Whether it is wrong in its leading digits, so that excusing it shows nothing."""
        is_far = abs(sides.difference) > TOO_LOOSE_TO_PASS * abs(sides.right)
        is_judged = ~sides.holds(self.precision) & (sides.right != 0)
        return not self.precision.absolute and bool((is_far & is_judged).any())

    def _spreads(self, case: Case, every: list[Sides]) -> Iterator[dict[int, Any]]:
        """How far rounding moves each difference, where the referee's has the same shape."""
        differences = partial(self.played_by(self.referees())._differences, case)
        try:
            usual = differences()
        except HarnessError:
            return
        shapes = {n: sides.difference.shape for n, sides in enumerate(every)}
        usual = {n: value for n, value in usual.items() if value.shape == shapes.get(n)}
        for spreads in growing_spreads(differences, usual, self.precision):
            yield {n: np.where(np.isfinite(spread), spread, 0) for n, spread in spreads.items()}

    def _differences(self, case: Case) -> dict[int, Any]:
        every = measured(self.check.statements, self.rounds(case, self.precisions))
        return {n: sides.difference for n, sides in enumerate(every)}

    def _operand_texts(self, sides: Sides) -> tuple[tuple[str, str], ...]:
        comparison, values = sides.comparison, sides.values
        shown = {step.name: values[step.name] for step in self.spec.steps if step.is_loop}
        left = ast.unparse(comparison.left.tree)
        if comparison.symbol == IS_TRUE:
            shown |= {name: values[name] for name in sorted(comparison.left.names & values.keys())}
        elif comparison.right is None:
            shown[left] = np.concatenate([sides.left, sides.right[-1:]])
        else:
            shown[left] = sides.left
            if not is_fixed(comparison.right):
                shown[ast.unparse(comparison.right.tree)] = sides.right
            if comparison.margin and not is_fixed(comparison.margin):
                shown[ast.unparse(comparison.margin.tree)] = abs(sides.margin)
        return tuple((name, show(value)) for name, value in shown.items())
