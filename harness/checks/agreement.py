"""Claims that a value is the same under the subject and under the oracles: `agrees`."""

from contextlib import suppress
from functools import cached_property, partial

import numpy as np

from harness.binding.player import Cast
from harness.binding.script import Answer
from harness.checks.claim import UNDEFINED, Claim, as_array, refusal
from harness.checks.comparison import LOOSE_TALLY, Ruling, agree, erred_tally
from harness.checks.search import Failure, Tally
from harness.checks.show import show
from harness.data.families import Case
from harness.errors import FileMistakes, SubjectError
from harness.oracles.open_answer import Undefined
from harness.spec.evaluate import evaluate
from harness.spec.model import Agrees


class AgreementClaim(Claim):
    @property
    def check(self) -> Agrees:
        assert isinstance(self.spec.check, Agrees)
        return self.spec.check

    @cached_property
    def oracles(self) -> dict[str, Cast]:
        """Each oracle that plays a role under test. The reference fills its gaps."""
        casts: dict[str, Cast] = {}
        for role in self.spec.roles:
            for name, player in self.stage.oracles(role).items():
                casts.setdefault(name, {})[role] = player
        return {
            name: {role: cast.get(role) or self.stage.reference(role) for role in self.spec.roles}
            for name, cast in casts.items()
            if name in (self.check.oracles or casts) and cast.keys() >= set(self.bound)
        }

    def decide(self, case: Case, tally: Tally) -> Failure | None:
        got = self._answer(case)
        theirs = {}
        for name, cast in self.oracles.items():
            with suppress(SubjectError, FileMistakes):
                theirs[name] = self.played_by(cast)._answer(case)
        is_unanimous = theirs and all(agree(got, o, self.precision, {}) for o in theirs.values())
        if is_unanimous and len(theirs) == len(self.oracles) and "exact" not in self.check.oracles:
            tally.judged += 1
            return None

        referee = partial(self.played_by(self.referees())._answer, case)
        try:
            ruling = Ruling(referee(), referee, self.precision, {})
        except Undefined as why:
            tally.counts[f"{UNDEFINED} ({why})"] += 1
            return None
        objection = ruling.objection(got)
        if objection is None and got.keys() != ruling.answer.keys():
            raise refusal(self.check.value, "'for_each' has another number of items.")
        if objection is None and ruling.is_loose:
            tally.counts[LOOSE_TALLY] += 1
            return None
        tally.judged += 1
        tally.counts.update(
            erred_tally(n) for n, other in theirs.items() if ruling.objection(other)
        )
        if objection is None:
            return None
        subject = ", ".join(dict.fromkeys(self.cast[role].label for role in self.bound))
        answers = {subject: got, **theirs, "exact": ruling.answer}
        shown = tuple((who, show(answer.get(objection.part))) for who, answer in answers.items())
        return Failure(
            f"{self.check.value.text} is wrong. {objection.sentence}".strip(),
            (objection.kind,),
            partial(self.counterexample, case, shown),
        )

    def _answer(self, case: Case) -> Answer:
        value, answer = self.check.value, {}
        for number, (values, context) in enumerate(self.rounds(case, self.precisions)):
            array = answer[str(number)] = as_array(value, evaluate(value, values, context))
            if np.isnan(array).all():
                raise refusal(value, "this is all NaN, so there is nothing to compare.")
        return answer
