"""Claims that hold on average, typically or usually. They use independent draws, never a search."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from harness.checks.claim import UNDEFINED, Claim, refusal
from harness.checks.questions import Question, observations, quantities
from harness.checks.search import Failure, Stream, Tally
from harness.checks.sequential import ERROR_RATE, Test, looks
from harness.checks.show import show
from harness.checks.sides import Sides, measured
from harness.data.families import Case
from harness.errors import FileMistakes, Mistake, NotChecked
from harness.result import Evidence, Result
from harness.spec import limits
from harness.spec.model import Statistical

MOST_TESTS = 1000


@dataclass
class _Sample(Tally):
    questions: list[Question] = field(default_factory=list)
    tests: list[Test] = field(default_factory=list)  # in the order of a draw's values


class StatisticalClaim(Claim):
    @property
    def check(self) -> Statistical:
        assert isinstance(self.spec.check, Statistical)
        return self.spec.check

    def settle(self, stream: Stream) -> tuple[Result, Tally, Failure | None]:
        sample, schedule = _Sample(), looks(self.check.of, self.check.draws)
        evidence = {}
        for size in schedule:
            while sample.judged < size:
                if failure := self._draw(stream, sample):
                    return Result(verdict=failure.verdict, cases=sample.judged + 1), sample, failure
            for number, question in enumerate(sample.questions):
                if question.verdict == "undecided":
                    for test in question.tests:
                        test.look(ERROR_RATE / (len(schedule) * len(sample.tests)))
                    evidence[number] = question.evidence
            verdicts = {question.verdict for question in sample.questions}
            if "fail" in verdicts or verdicts == {"pass"}:
                break
        return _result(sample, tuple(evidence.values())), sample, None

    def decide(self, case: Case, tally: Tally) -> Failure | None:
        every = measured(self.check.statements, self.rounds(case))
        tally.judged += 1
        tally.observe(every[0].values)
        if isinstance(tally, _Sample):
            values, whole = self._values(every), self.check.statements[0].expression
            if len(values) > MOST_TESTS:
                raise refusal(whole, "this compares too many values at once.")
            if not tally.tests:
                self._ask(every, tally)
            if len(values) != len(tally.tests):
                raise refusal(whole, "the number of values to compare changes from draw to draw.")
            for test, value in zip(tally.tests, values, strict=True):
                test.values.append(value)
        return None

    def _draw(self, stream: Stream, sample: _Sample) -> Failure | None:
        failure = self.judge(self.make(stream.draw(sample.judged), sample.judged), sample)
        if sample.not_checked:
            raise NotChecked(next(iter(sample.not_checked)))
        if sample.counts:  # leaving such draws out would bias the sample
            why = next(iter(sample.counts)).removeprefix(UNDEFINED)
            raise FileMistakes([Mistake(self.spec.place, f"a draw has no answer{why}.")])
        return failure

    def _ask(self, every: list[Sides], sample: _Sample) -> None:
        """Two bounds on one quantity make one question."""
        questions: dict[object, Question] = {}
        for key, question, test in self._tests(every):
            questions.setdefault(key, question).tests.append(test)
            sample.tests.append(test)
        sample.questions = list(questions.values())

    def _tests(self, every: list[Sides]) -> Iterator[tuple[object, Question, Test]]:
        of = self.check.of
        if of == "share":
            for number, statement in enumerate(self.check.statements):
                question = Question(statement.expression.text, "share of draws on which it holds")
                yield number, question, Test(of, ">=", self.check.at_least)
            return
        loops = [step.name for step in self.spec.steps if step.is_loop]
        for sides in every:
            text = sides.statement.expression.text
            items = "".join(f" for {name} = {show(sides.values[name])}" for name in loops)
            for name, bound in quantities(sides, self.spec):
                question = Question(text, f"{of} of {name}{items}")
                key = (text, name, id(sides.values))
                yield key, question, Test(of, sides.comparison.symbol, bound)

    def _values(self, every: list[Sides]) -> list[float]:
        if self.check.of == "share":
            return [
                all(sides.holds(self.precision).all() for sides in every if sides.statement is one)
                for one in self.check.statements
            ]
        return [value for sides in every for value in observations(sides, self.precision)]


def _result(sample: _Sample, evidence: tuple[Evidence, ...]) -> Result:
    if refuted := [item for item in evidence if item.verdict == "fail"]:
        shown = tuple(item for item in evidence if item.verdict != "undecided")
        reason = f"The draws refute this: {refuted[0].statement}"
        return Result(verdict="fail", cases=sample.judged, reason=reason, evidence=shown)
    still_open = [item for item in evidence if item.verdict == "undecided"]
    if not still_open:
        return Result(verdict="pass", cases=sample.judged, evidence=evidence)
    needed = 1.5 * max(t.draws_to_settle() for t in sample.tests if t.verdict == "undecided")
    if needed <= limits.DRAWS:
        draws = int(float(f"{needed:.2g}"))
        advice = f"About {draws:,} draws would settle it: set `draws: {draws}`, or give the claim "
        advice += "more room."
    else:
        advice = "The estimate lies too near the bound for more draws to settle it. Give the claim "
        advice += "more room, or make the effect larger."
    reason = f"{sample.judged} draws neither establish nor refute {still_open[0].statement}."
    return Result(
        verdict="undecided", cases=sample.judged, reason=f"{reason} {advice}", evidence=evidence
    )
