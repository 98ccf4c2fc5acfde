"""Claims that changing the future changes no earlier row: `never_peeks`."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from harness.checks.claim import Claim, as_array, refusal
from harness.checks.comparison import tight, within
from harness.checks.search import Failure, Tally
from harness.checks.show import show
from harness.data.draw import Array
from harness.data.families import Case
from harness.spec.evaluate import evaluate
from harness.spec.model import NeverPeeks

CUTS = 8


class CausalClaim(Claim):
    def decide(self, case: Case, tally: Tally) -> Failure | None:
        check = self.spec.check
        assert isinstance(check, NeverPeeks)
        series = case.inputs.get(check.series)
        if not isinstance(series, np.ndarray) or series.ndim == 0:
            raise refusal(check.value, f"the series {check.series!r} must be an array.")
        usual, last_rows = self._rows(check, case)
        allowed = tight(usual, self.precision)

        def changed_rows(cut: int) -> tuple[Any, Array, Array]:
            altered = _altered_after(series, cut)
            again, _ = self._rows(
                check, replace(case, inputs=case.inputs | {check.series: altered})
            )
            if again.shape != usual.shape:
                raise refusal(check.value, "its shape changes with the values of the series.")
            return (
                ~within(again, usual, allowed).reshape(len(usual), -1).all(axis=1),
                altered,
                again,
            )

        cuts = np.unique(np.clip(last_rows, -1, None))
        cuts = cuts[cuts < len(series) - 1].astype(int)
        if len(cuts) == 0:
            raise refusal(check.value, "every row may see the whole series, so none can peek.")
        for cut in cuts[np.unique(np.linspace(0, len(cuts) - 1, CUTS).round().astype(int))]:
            changed, altered, again = changed_rows(cut)
            for row in np.flatnonzero(changed & (last_rows <= cut)):
                tally.judged += 1
                answers = (
                    (f"row {row}", show(usual[row])),
                    (f"with {check.series} as", show(altered)),
                    (f"row {row} becomes", show(again[row])),
                )
                return Failure(
                    f"Row {row} of {check.value.text} may use {check.series} up to row "
                    f"{last_rows[row]:g}, but it changes when only the rows after {cut} do.",
                    ("peeks",),
                    partial(self.counterexample, case, answers),
                )
        if not changed_rows(-1)[0].any():
            raise refusal(
                check.value, f"it ignores the past of {check.series} too, so it cannot peek."
            )
        tally.judged += 1
        return None

    def _rows(self, check: NeverPeeks, case: Case) -> tuple[Array, Array]:
        """The value, and the last row of the series that each of its rows may use."""
        values, context = next(self.rounds(case))
        value = np.atleast_1d(as_array(check.value, evaluate(check.value, values, context)))
        rows = np.arange(len(value))
        last_rows = as_array(check.sees, evaluate(check.sees, values | {"row": rows}, context))
        if last_rows.shape not in ((), rows.shape) or not np.isfinite(last_rows).all():
            raise refusal(check.sees, "this must give one row number for each row of the value.")
        return value, np.broadcast_to(last_rows, rows.shape)


def _altered_after(series: Any, cut: int) -> Array:
    """Every later value moves, by uneven amounts that reach past both of the old extremes."""
    known = series[np.isfinite(series)]
    reach = np.ceil(np.ptp(known)) + 1 if known.size else 1
    moves = reach * np.resize([2, -3, 5, -2, 4, -5, 3], series.shape)
    altered: Array = np.array(series, dtype=float)
    altered[cut + 1 :] = np.nan_to_num(altered[cut + 1 :]) + moves[cut + 1 :]
    return altered
