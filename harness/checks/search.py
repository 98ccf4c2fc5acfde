"""Looks for a failing case, and makes it small.

Hypothesis costs more for each example than the oracles do. So it draws the dials of one case in
each batch, and NumPy draws the rest. After a failure it shrinks the dials, and then the array
shrinker takes over.
"""

import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from typing import Any, Literal, Protocol

import hypothesis
import numpy as np
from hypothesis import HealthCheck, Phase
from hypothesis import strategies as st

from harness.checks.show import rows_of
from harness.checks.shrink import shrink
from harness.data.draw import TOP_DIAL, Draw
from harness.data.families import Case
from harness.errors import HarnessError
from harness.result import Counterexample
from harness.spec.limits import SWEEP_POINTS

Dials = tuple[int, ...]

BATCH = 25
REPEATS = 40  # a shrunk case must fail this often in a row, or it was luck

_DIALS = st.tuples(*[st.integers(0, TOP_DIAL)] * 6)
_SETTINGS = hypothesis.settings(
    hypothesis.settings.get_profile("default"),
    database=None,
    deadline=None,
    derandomize=False,
    suppress_health_check=list(HealthCheck),
    verbosity=hypothesis.Verbosity.quiet,
    backend="hypothesis",
)


@dataclass(frozen=True)
class Failure:
    reason: str
    key: tuple[Any, ...]  # equal for failures that have the same reason
    counterexample: Callable[[], Counterexample]
    verdict: Literal["fail", "error"] = "fail"
    role: str = ""  # the role at fault, if that is plain
    details: Any = None
    size: float = 1.0  # the relative error, where that means something


@dataclass
class Tally:
    judged: int = 0
    counts: Counter[str] = field(default_factory=Counter)
    not_checked: dict[str, None] = field(default_factory=dict)
    observed: list[dict[str, Any]] = field(default_factory=list)  # for the plot of a sweep

    def observe(self, values: dict[str, Any]) -> None:
        if len(self.observed) < 2000:
            is_short = {
                n: isinstance(v, np.ndarray) and v.ndim == 1 and len(v) <= SWEEP_POINTS
                for n, v in values.items()
            }
            self.observed.append({name: values[name] for name in values if is_short[name]})


class Trial(Protocol):
    def make(self, draw: Draw, index: int) -> Case: ...

    def judge(self, case: Case, tally: Tally) -> Failure | None: ...

    def can_shrink(self, case: Case) -> bool: ...

    def is_fair(self, case: Case, original: Case) -> bool:
        """Whether right code passes a case that the shrinker made from `original`."""


@dataclass(frozen=True)
class Stream:
    """A spec's random numbers. They depend on the seed, the id and the case's index alone."""

    seed: int
    id: str

    def draw(self, index: int, dials: Dials = ()) -> Draw:
        return Draw(np.random.default_rng([self.seed, zlib.crc32(self.id.encode()), index]), dials)


def search(
    trial: Trial, stream: Stream, indexes: range, tally: Tally, *, shrinks: bool = True
) -> tuple[Case, Failure] | None:
    def make(index: int, dials: Dials) -> Case:
        return trial.make(stream.draw(index, dials), index)

    drawn = _draw_dials(stream, indexes)
    for index in indexes:
        case = make(index, next(drawn, ()) if index % BATCH == 0 else ())
        if failure := trial.judge(case, tally):
            return (
                smallest(trial, case, failure, partial(make, index)) if shrinks else (case, failure)
            )
    return None


def _draw_dials(stream: Stream, indexes: range) -> Iterator[Dials]:
    drawn: list[Dials] = []

    @hypothesis.seed(int(stream.draw(indexes.start).rng.integers(2**62)))
    @hypothesis.settings(_SETTINGS, max_examples=len(indexes) // BATCH + 1, phases=[Phase.generate])
    @hypothesis.given(_DIALS)
    def collect(dials: Dials) -> None:
        drawn.append(dials)

    collect()
    return iter(drawn)


def smallest(
    trial: Trial, first_case: Case, first: Failure, remade: Callable[[Dials], Case] | None = None
) -> tuple[Case, Failure]:
    """A small case that fails for the same reason. `remade` draws the case again from dials."""

    def failure_of(case: Case) -> Failure | None:
        with suppress(HarnessError):
            failure = trial.judge(case, Tally())
            # An error that fades to the last digits no longer shows what is wrong.
            if failure and failure.key == first.key and failure.size >= min(first.size, 1e-2) / 10:
                return failure
        return None

    if not trial.can_shrink(first_case):
        return first_case, first
    case = first_case
    if remade:
        phases = [Phase.generate, Phase.shrink]
        with suppress(hypothesis.errors.HypothesisException):
            dials = hypothesis.find(
                _DIALS,
                lambda dials: failure_of(remade(dials)) is not None,
                settings=hypothesis.settings(_SETTINGS, max_examples=10, phases=phases),
                random=Random(0),
            )
            case = remade(dials)

    def still_fails(inputs: dict[str, Any], times: int) -> bool:
        candidate = replace(case, inputs=inputs)
        with suppress(HarnessError):
            is_fair = trial.is_fair(candidate, case)
            return is_fair and all(failure_of(candidate) for _ in range(times))
        return False

    # Only a subject that is not deterministic needs the second, slower pass.
    for times in (1, REPEATS):
        small = replace(case, inputs=shrink(case.inputs, partial(still_fails, times=times)))
        # Luck needs a small case: on a large one, two random answers do not coincide.
        repeats = [failure_of(small) for _ in range(REPEATS if rows_of(small.inputs) < 20 else 1)]
        if repeats[0] and all(repeats):
            return small, repeats[0]
    return first_case, first
