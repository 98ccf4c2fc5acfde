"""A stand-alone pytest function that shows a leak on a few rows of the user's table."""

import re
from typing import Any

import numpy as np
import pandas as pd

from harness.lookahead.leaks import Leak
from harness.lookahead.outputs import NoAnswer, column_names
from harness.lookahead.prober import Prober

MOST_ROWS = 80
_IMPORTABLE = re.compile(r"((?:(?!\d)\w+\.)*(?!py:|\d)\w+):(\w+)")
_TEMPLATE = """\
def test_{name}_does_not_look_ahead():
    import pandas as pd
    from numpy import inf, nan
    from {module} import {function} as pipeline

    def output(columns):
        table = pd.DataFrame(columns){parse}
        result = pipeline(table)
        return pd.DataFrame(table if result is None else result)

    original = {original}
    changed = {changed}
    pd.testing.assert_series_equal(
        output(original)[{label!r}].reindex([{row}]).reset_index(drop=True),
        output(changed)[{label!r}].reindex([{changed_row}]).reset_index(drop=True),
        check_dtype=False,
        rtol=1e-6,
        atol=0,
    )
"""


def pasted_test(leak: Leak, prober: Prober) -> str:
    """The test, or nothing if no small excerpt of the table makes the function fail it."""
    timeline = prober.timeline
    call = _IMPORTABLE.fullmatch(timeline.pipeline.call)
    if not call or prober.matching.offset:
        return ""
    trial = timeline.trial(leak.probe)
    step = timeline.step[leak.row]
    for back, ahead in ((0, 1), (3, 3), (30, 10), (10, 60)):
        first, end = timeline.rows_before(step - back), timeline.rows_before(step + ahead + 1)
        if end - first > MOST_ROWS:
            continue
        inside = (trial.rows >= first) & (trial.rows < end)
        excerpts = (timeline.frame.iloc[first:end], trial.frame[inside])
        rows = (leak.row - first, int(np.searchsorted(trial.rows[inside], leak.row)))
        original, changed = (_literals(excerpt) for excerpt in excerpts)
        if (label := _failing_label(leak, prober, (original, changed), rows)) is None:
            continue
        spellings, time = prober.subject.spellings, timeline.keys[0]
        time = spellings.get(time, time)
        parse = f'\n        table[{time!r}] = pd.to_datetime(table[{time!r}], format="ISO8601")'
        return _TEMPLATE.format(
            name=re.sub(r"\W", "_", timeline.pipeline.name, flags=re.ASCII),
            module=call[1],
            function=call[2],
            parse=parse if timeline.times.dtype.kind == "M" else "",
            original=_source(original, spellings),
            changed=_source(changed, spellings),
            row=rows[0],
            changed_row=rows[1],
            label=spellings.get(label, label),
        )
    return ""


def _failing_label(
    leak: Leak, prober: Prober, tables: tuple[dict[str, list[Any]], ...], rows: tuple[int, int]
) -> Any:
    """Do what the pasted test will do. If it fails, give the leaking column's label."""
    timeline, time = prober.timeline, prober.timeline.keys[0]
    cells = []
    for columns, row in zip(tables, rows, strict=True):
        try:
            table = pd.DataFrame(columns)
            if timeline.times.dtype.kind == "M":
                table[time] = pd.to_datetime(table[time], format="ISO8601")
            answer = prober.subject(table, f"{len(table)} rows of {timeline.name}")
            label = answer.columns.tolist()[column_names(answer).index(leak.column)]
            cells.append(answer.loc[[row], label].reset_index(drop=True))
            # The test finds its row by label, so the labels must be the input's.
            if prober.matching.by == "keys" and not all(
                answer.loc[row, key] == table.loc[row, key] for key in timeline.keys
            ):
                return None
        except (NoAnswer, KeyError, ValueError, TypeError):
            return None
    if not isinstance(cells[0], pd.Series) or not isinstance(label, str | int):
        return None
    try:
        pd.testing.assert_series_equal(cells[0], cells[1], check_dtype=False, rtol=1e-6, atol=0)
    except AssertionError:
        return label
    return None


def _literals(frame: pd.DataFrame) -> dict[str, list[Any]]:
    def literal(value: Any) -> Any:
        if type(value) in (bool, int, float, str):
            return value
        return np.nan if pd.isna(value) is True else str(value).removesuffix(" 00:00:00")

    return {name: [literal(value) for value in frame[name].tolist()] for name in frame.columns}


def _source(columns: dict[str, list[Any]], spellings: dict[str, str]) -> str:
    lines = (f"        {spellings.get(name, name)!r}: {v!r},\n" for name, v in columns.items())
    return "{\n" + "".join(lines) + "    }"
