"""Claims that hold on average, typically or usually. They use independent draws, never a search."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from harness.checks import sequential
from harness.checks.claim import UNDEFINED, Claim, refusal
from harness.checks.comparison import tight
from harness.checks.property import Sides, measured
from harness.checks.search import Failure, Stream, Tally
from harness.checks.sequential import Test, looks
from harness.data.families import Case
from harness.errors import FileMistakes, Mistake, NotChecked
from harness.result import Evidence, Result
from harness.spec import limits
from harness.spec.model import Statistical


@dataclass
class _Question:
    statement: str
    quantity: str
    test: Test


@dataclass
class _Sample(Tally):
    questions: list[_Question] = field(default_factory=list)


class StatisticalClaim(Claim):
    @property
    def check(self) -> Statistical:
        assert isinstance(self.spec.check, Statistical)
        return self.spec.check

    def settle(self, stream: Stream) -> tuple[Result, Tally, Failure | None]:
        sample, schedule = _Sample(), looks(self.check.of, self.check.draws)
        for size in schedule:
            while sample.judged < size:
                case = self.make(stream.draw(sample.judged), sample.judged)
                if failure := self.judge(case, sample):
                    return Result(verdict=failure.verdict, cases=sample.judged + 1), sample, failure
                if sample.not_checked:
                    raise NotChecked(next(iter(sample.not_checked)))
                if sample.counts:  # leaving such draws out would bias the sample
                    why = next(iter(sample.counts)).removeprefix(UNDEFINED)
                    raise FileMistakes([Mistake(self.spec.place, f"a draw has no answer{why}.")])
            tests = [question.test for question in sample.questions]
            for test in tests:
                if test.verdict == "undecided":
                    test.look(sequential.ERROR_RATE / (len(schedule) * len(tests)))
            verdicts = {test.verdict for test in tests}
            if "fail" in verdicts or verdicts == {"pass"}:
                break
        return self._result(sample), sample, None

    def decide(self, case: Case, tally: Tally) -> Failure | None:
        every = measured(self.check.statements, self.rounds(case))
        tally.judged += 1
        tally.observe(every[0].values)
        if isinstance(tally, _Sample):
            tally.questions = tally.questions or list(self._questions(every))
            values = self._values(every)
            if len(values) != len(tally.questions):
                whole = self.check.statements[0].expression
                raise refusal(whole, "the number of values to compare changes from draw to draw.")
            for question, value in zip(tally.questions, values, strict=True):
                if question.test.verdict == "undecided":
                    question.test.values.append(value)
        return None

    def _questions(self, every: list[Sides]) -> Iterator[_Question]:
        of = self.check.of
        if of == "share":
            for statement in self.check.statements:
                test = Test(of, ">=", self.check.at_least)
                yield _Question(statement.expression.text, "share of draws on which it holds", test)
            return
        if sum(np.size(sides.left - sides.right) for sides in every) > limits.SWEEP_POINTS * 5:
            raise refusal(every[0].statement.expression, "this compares too many values at once.")
        for sides in every:
            comparison, shape = sides.comparison, np.shape(sides.left - sides.right)
            left = ast.unparse(comparison.left.tree)
            for place in np.ndindex(shape):
                item = str(list(place)) if place else ""
                if comparison.right is None:
                    quantity, bound = f"{left}{item} − {left}{[place[0] + 1, *place[1:]]}", 0.0
                elif _has_fixed_bound(sides):
                    quantity = f"({left}){item}" if item and " " in left else left + item
                    bound = float(np.broadcast_to(sides.right, shape)[place])
                else:
                    margin = f" {'+' if '<' in comparison.symbol else '−'} the margin"
                    right = ast.unparse(comparison.right.tree) + margin * bool(comparison.margin)
                    quantity, bound = f"{left} − ({right}){item and f', item {item}'}", 0.0
                test = Test(of, comparison.symbol, bound)
                yield _Question(sides.statement.expression.text, f"{of} of {quantity}", test)

    def _values(self, every: list[Sides]) -> list[float]:
        if self.check.of == "share":
            return [
                all(sides.holds(self.precision).all() for sides in every if sides.statement is one)
                for one in self.check.statements
            ]
        values = []
        for sides in every:
            # Rounding must not decide a comparison between equals.
            is_tie = abs(sides.left - sides.right) <= 1e-3 * tight(
                sides.right, type(self.precision)()
            )
            left = np.where(is_tie & np.isfinite(sides.right), sides.right, sides.left)
            values += (left if _has_fixed_bound(sides) else left - sides.right).ravel().tolist()
        return values

    def _result(self, sample: _Sample) -> Result:
        evidence = tuple(map(_evidence, sample.questions))
        refuted = [item for item in evidence if item.verdict == "fail"]
        still_open = [q for q in sample.questions if q.test.verdict == "undecided"]
        if refuted:
            shown = tuple(item for item in evidence if item.verdict != "undecided")
            reason = f"The draws refute this: {refuted[0].statement}"
            return Result(verdict="fail", cases=sample.judged, reason=reason, evidence=shown)
        if not still_open:
            return Result(verdict="pass", cases=sample.judged, evidence=evidence)
        needed = max(question.test.draws_to_settle() for question in still_open) * 1.5
        advice = (
            f"About {needed:.2g} draws would settle it: set `draws: {int(float(f'{needed:.2g}'))}`, "
            "or give the claim more room."
            if needed <= limits.DRAWS
            else "The estimate lies too near the bound for more draws to settle it. Give the claim "
            "more room, or make the effect larger."
        )
        reason = f"{sample.judged} draws neither establish nor refute {still_open[0].statement}."
        return Result(
            verdict="undecided",
            cases=sample.judged,
            reason=f"{reason} {advice}",
            evidence=evidence,
        )


def _has_fixed_bound(sides: Sides) -> bool:
    parts = [part for part in (sides.comparison.right, sides.comparison.margin) if part]
    nodes = [node for part in parts for node in ast.walk(part.tree)]
    return bool(parts) and not any(isinstance(node, ast.Name) for node in nodes)


def _evidence(question: _Question) -> Evidence:
    test = question.test
    return Evidence(
        question.statement,
        question.quantity,
        f"{test.symbol} {test.bound:.6g}",
        *test.interval,
        draws=len(test.values),
        exact=test.of != "mean",
        verdict=test.verdict,
    )
