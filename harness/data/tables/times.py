"""Turning a column into times. One spelling must fit every row, and mean one thing."""

import re
from contextlib import suppress
from datetime import datetime
from typing import Any

import pandas as pd

from harness.data.tables.numbers import as_numbers, is_number
from harness.errors import UsageError

_ORDERS = ("%d %m %Y", "%m %d %Y", "%Y %m %d", "%d %m %y", "%m %d %y", "%y %m %d", "%m %Y")
_NAMED = ("%d %b %Y", "%d %b %y", "%b %d %Y", "%b %d, %Y", "%Y %b %d", "%b %Y", "%d. %b %Y")
_DATES = (
    *(order.replace(" ", mark) for order in _ORDERS for mark in "/.-"),
    *(
        named.replace(" ", mark).replace("%b", month)
        for named in _NAMED
        for mark in (" ", "-", "/", "")
        for month in ("%b", "%B")
    ),
)
_CLOCKS = ("", " %H:%M", " %H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p")
_ISO = re.compile(r"\d{4}-\d\d|(19|20)\d\d[01]\d[0-3]\d(T|$)")
_OFFSET = re.compile(r"[T ]\d\d[\d:.]* ?(Z|[-+]\d\d(?::?\d\d)?)$")
_FIX = "Mend the row, or give the spelling in `date_format`, such as '%d/%m/%Y'."


def as_times(
    column: "pd.Series[Any]", date_format: str | None, notes: list[str]
) -> "pd.Series[Any]":
    """Parse a column with no gaps. Its index holds the row numbers for messages."""
    if column.dtype.kind == "M":
        return column
    if isinstance(column.dtype, pd.PeriodDtype):
        return pd.Series(pd.PeriodIndex(column).to_timestamp(), column.index)
    # A panel repeats each time for every series, so parse each text once.
    text = column.astype(str)
    distinct = text.drop_duplicates()
    if date_format is not None:
        times = _parse(distinct, [date_format], notes)
    elif _ISO.match(distinct.iloc[0]):
        times = _parse(distinct, ["ISO8601"], notes)
    elif is_number(distinct.iloc[0]):
        notes.append(f"{column.name!r} holds plain numbers, not dates. They order the rows.")
        if column.dtype.kind in "iuf":
            return column
        if all(map(str.isdecimal, distinct)):
            return pd.to_numeric(column)  # whole, since floats would merge nanosecond stamps
        return pd.Series(as_numbers(column), column.index)
    else:
        times = _parse(distinct, _spellings_of(distinct.iloc[0]), notes)
    return times.iloc[text.factorize()[0]].set_axis(column.index)


def _spellings_of(example: str) -> list[str]:
    fitting = []
    for spelling in (date + clock for date in _DATES for clock in _CLOCKS):
        with suppress(ValueError):
            datetime.strptime(example, spelling)
            fitting.append(spelling)
    return fitting or ["ISO8601"]


def _parse(text: "pd.Series[Any]", spellings: list[str], notes: list[str]) -> "pd.Series[Any]":
    utc = _has_several_offsets(text, notes)
    try:
        tried = {s: pd.to_datetime(text, format=s, errors="coerce", utc=utc) for s in spellings}
    except (ValueError, re.error) as error:
        raise UsageError(f"cannot read {text.name!r} as {spellings[0]!r}: {error}") from None
    # pandas reads these words as the moment of reading, whatever the format.
    tried = {s: times.mask(text.isin(["now", "today"])) for s, times in tried.items()}
    spelling = max(tried, key=lambda s: tried[s].count())
    times = tried[spelling]
    if times.hasnans:
        row: Any = times.isna().idxmax()
        like = f" like {text[times.notna()].iloc[0]!r}" if times.count() else ""
        raise UsageError(
            f"{text[row][:80]!r} in data row {row} of {text.name!r} is not a time{like}. {_FIX}"
        )
    for rival, others in tried.items():
        if not others.hasnans and not others.equals(times):
            row = (others != times).idxmax()
            raise UsageError(
                f"the order of day and month in {text.name!r} is ambiguous: {text[row]!r} in data "
                f"row {row} could be {times[row]:%d %B %Y} or {others[row]:%d %B %Y}. Set "
                f"`date_format` to {spelling!r} or {rival!r}, or write dates as 2024-01-31."
            )
    if "%y" in spelling:
        first, last = times.min().year, times.max().year
        if last - first > 90:
            raise UsageError(f"the century in {text.name!r} is ambiguous. Write four-digit years.")
        notes.append(f"Read the two-digit years of {text.name!r} as {first} to {last}.")
    return times


def _has_several_offsets(text: "pd.Series[Any]", notes: list[str]) -> bool:
    offsets = [found[1] if (found := _OFFSET.search(cell)) else "" for cell in text.tolist()]
    if len(set(offsets)) == 1:
        return False
    if "" in offsets:
        row = text.index[offsets.index("")]
        raise UsageError(
            f"{text[row][:80]!r} in data row {row} of {text.name!r} has no UTC offset, but other "
            "rows have one. Give every time an offset, or none."
        )
    notes.append(f"{text.name!r} has several UTC offsets, so its times were converted to UTC.")
    return True
