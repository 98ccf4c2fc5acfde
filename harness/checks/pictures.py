"""The numbers behind a spec's plots. Drawing them is the report's job."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from harness.binding.guard import Splits
from harness.checks.claim import Claim, refusal
from harness.checks.family import FamilyTrial
from harness.checks.intervals import mean_interval, median_interval
from harness.checks.search import Stream, Tally
from harness.data.families import Case
from harness.errors import SubjectError
from harness.result import Plot, Series
from harness.spec.evaluate import evaluate
from harness.spec.expression import Expression
from harness.spec.model import Always, Statistical
from harness.spec.values import Record

MOST_POINTS = 600
MOST_CELLS = 4000
MOST_FOLD_ROWS = 100


def sweep_plot(claim: Claim, tally: Tally) -> Iterator[Plot]:
    """Each swept number that the claim speaks of, against the sweep, with 95% intervals."""
    spec, check = claim.spec, claim.spec.check
    if not (spec.sweep and tally.observed and isinstance(check, Always | Statistical)):
        return
    x = tally.observed[0].get(spec.sweep.name, ())
    swept = [
        s.name
        for s in spec.steps
        if s.is_swept and len(tally.observed[0].get(s.name, ())) == len(x)
    ]
    spoken = {name for statement in check.statements for name in statement.expression.names}
    names = [name for name in swept if name in spoken] or swept
    if not len(x) or not names:
        return
    of_means = isinstance(check, Statistical) and check.of == "mean"
    series = []
    for name in names:
        table = np.array([seen[name] for seen in tally.observed if name in seen], dtype=float)
        intervals = [(mean_interval if of_means else median_interval)(c, 0.025) for c in table.T]
        y, low, high = zip(*intervals, strict=True)
        bounds = (low, high) if np.isfinite([low, high]).all() else ((), ())
        series.append(Series(name, "line", tuple(map(float, x)), y, *bounds))
    label, count = _shared_name(names), len(tally.observed)
    summary = f": {'mean' if of_means else 'median'} of {count} cases, with 95% intervals"
    title = f"{' and '.join(names)} against {spec.sweep.name}{summary * (count > 1)}"
    yield Plot(title, spec.sweep.name, label, tuple(series))


def _shared_name(names: list[str]) -> str:
    """`train_mse` and `test_mse` share an axis called `mse`."""
    endings = {name.rpartition("_")[2] for name in names}
    return names[0] if len(names) == 1 else endings.pop() if len(endings) == 1 else "value"


def declared_plot(claim: Claim, stream: Stream) -> Iterator[Plot]:
    if not (picture := claim.spec.picture):
        return
    series: list[Series] = []
    ticks: tuple[str, ...] = ()
    with suppress(SubjectError):
        values, context = next(claim.rounds(claim.make(stream.draw(0), 0)))
        for label, expression in picture.marks:
            match evaluate(expression, values, context):
                case ("cells", tuple(splits)) if all(isinstance(s, Record) for s in splits):
                    folds = _folds_plot([(s.fields["train"], s.fields["test"]) for s in splits])
                    series += folds.series
                    ticks = folds.y_ticks
                case (str(style), np.ndarray() as x, np.ndarray() as y):
                    series += _marks(claim, expression, label, style, x, y, values)
                case _:
                    raise refusal(expression, "write points(x, y), curve(x, y) or folds(splits).")
        yield Plot(picture.title, picture.x_label, picture.y_label, tuple(series), ticks)


def splitter_plot(trial: FamilyTrial, stream: Stream, failing: Case | None) -> Iterator[Plot]:
    """The subject's folds on the failing case, or else on a typical one."""
    case = failing or _typical_case(trial, stream)
    answer = trial.attempt(trial.player, case)
    splits = next(iter(answer.values())) if isinstance(answer, dict) else None
    if isinstance(splits, Splits) and splits and len(case.inputs["X"]) <= MOST_FOLD_ROWS:
        role = trial.role
        options = [f"{name}={case.inputs[name]}" for name in role.options if name in case.inputs]
        yield _folds_plot(splits, f"{role.name}({', '.join(options)})")


def _typical_case(trial: FamilyTrial, stream: Stream) -> Case:
    cases = (trial.make(stream.draw(index), index) for index in range(20))
    return min(
        cases, key=lambda c: abs(len(c.inputs["X"]) - 20) + 3 * abs(c.inputs.get("n_splits", 4) - 4)
    )


def _folds_plot(splits: Sequence[tuple[Any, Any]], title: str = "") -> Plot:
    splits = splits[:30]
    series = []
    for side, label in enumerate(("train", "test")):
        cells = [(float(row), float(n)) for n, split in enumerate(splits) for row in split[side]]
        x, y = zip(*cells[:MOST_CELLS], strict=True) if cells else ((), ())
        series.append(Series(label, "cells", x, y))
    return Plot(title, "row", "", tuple(series), tuple(f"split {n}" for n in range(len(splits))))


def _marks(
    claim: Claim, expression: Expression, label: str, style: Any, x: Any, y: Any, values: Any
) -> Iterator[Series]:
    """A `y` that depends on the sweep gives one series for each of its points."""
    x, sweep = np.ravel(x), claim.spec.sweep
    labelled = {label: np.ravel(y)}
    if sweep and y.shape == (len(values[sweep.name]), len(x)):
        labelled = {f"{label} {at}": row for at, row in zip(values[sweep.name], y, strict=True)}
    for name, heights in labelled.items():
        if len(heights) != len(x):
            raise refusal(expression, f"x has {len(x)} values, but y has {len(heights)}.")
        order = np.argsort(x, kind="stable")[:: len(x) // MOST_POINTS + 1]
        yield Series(name, style, tuple(x[order].tolist()), tuple(heights[order].tolist()))
