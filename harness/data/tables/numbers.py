"""The one place where a column of text becomes numbers."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from harness.errors import UsageError

MISSING = ("", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "None")
MOST_STRAYS = 3  # numbers mixed with more distinct words than this are codes, such as 85123A

_SPACES = " \u00a0\u202f'’"


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands}{_SPACES}]\d{{3}})+"
    digits = rf"(?:{grouped}|\d+)(?:[{decimal}]\d*)?|[{decimal}]\d+"
    signed = rf"[-+−]?(?:(?:{digits})(?:e[-+]?\d+)?|inf|infinity)"
    accounting = rf"\((?:{digits})\)|(?:{digits})-"
    return re.compile(f"{signed}|{accounting}", re.IGNORECASE)


# Both by decimal mark.
_NUMBER = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_TO_PLAIN = {
    ".": str.maketrans("−(", "--", ",)" + _SPACES),
    ",": str.maketrans("−(,", "--.", ".)" + _SPACES),
}

Readings = dict[str, "pd.Series[Any]"]  # a column's values under each decimal mark that fits it


def is_number(text: str) -> bool:
    return any(pattern.fullmatch(text) for pattern in _NUMBER.values())


def type_columns(
    cells: pd.DataFrame, separator: str, notes: list[str], *, time: str | None, group: str | None
) -> pd.DataFrame:
    """Make each column numbers, booleans or text. The time column stays text."""
    readings = {name: _readings(cells[name]) for name in cells.columns if name != time}
    marks = {mark for fits in readings.values() if len(fits) == 1 for mark in fits}
    typed = {}
    for name in cells.columns:
        column, fits = cells[name], readings.get(name)
        if name == time:
            typed[name] = _text(column)
        elif name == group:
            # 01 and 1 are two series, and NA is a name.
            distinct = fits and "." in fits and fits["."].nunique() == column.nunique()
            typed[name] = readings[name]["."] if distinct else _text(column)
        elif fits:
            typed[name] = _choose(column, fits, marks, separator, notes)
            _note_words_for_missing(column[typed[name].isna()], notes)
        else:
            typed[name] = _booleans_or_text(column, notes)
    return pd.DataFrame(typed)


def as_numbers(column: "pd.Series[Any]") -> NDArray[np.float64]:
    """The column as floats. Its index holds the row numbers for messages."""
    if column.dtype.kind not in "biuf":
        cells = column.astype(str).astype(object).where(column.notna(), "").map(str.strip)
        if not (fits := _readings(cells)):
            raise _not_numbers(cells)
        column = _choose(cells, fits, set(), ",", [])
    return column.to_numpy(dtype=np.float64, na_value=np.nan, copy=True)


def _readings(column: "pd.Series[Any]") -> Readings:
    given = column[~column.isin(MISSING)]
    cells = given.to_numpy()
    values = {}
    with suppress(ValueError):
        values["."] = _plain(cells)
        if values["."].dtype.kind == "i":
            values[","] = values["."]
    for mark, pattern in _NUMBER.items():
        if mark not in values and all(map(pattern.fullmatch, cells)):
            values[mark] = _plain(_sign_first(cell).translate(_TO_PLAIN[mark]) for cell in cells)
    return {mark: pd.Series(v, given.index).reindex(column.index) for mark, v in values.items()}


def _sign_first(text: str) -> str:
    return "-" + text[:-1] if text.endswith("-") else text


def _plain(texts: Iterable[str]) -> NDArray[Any]:
    cells = list(texts)
    if "_" in "".join(cells):
        raise ValueError("Python would read 2020_01 as a number")
    try:
        return np.fromiter(map(int, cells), np.int64)
    except (ValueError, OverflowError):
        return np.fromiter(map(float, cells), np.float64)


def _choose(
    column: "pd.Series[Any]", fits: Readings, marks: set[str], separator: str, notes: list[str]
) -> "pd.Series[Any]":
    """Settle 1,234 and 1.234 by `marks`, the decimal marks that other columns prove."""
    if len(fits) == 1 or fits["."].equals(fits[","]):
        return next(iter(fits.values()))
    row: Any = (fits["."] - fits[","]).abs().gt(0).idxmax()
    text = column[row]
    if "." in text and "," not in marks and (marks or separator != ";"):
        return fits["."]
    if len(marks) == 1:
        [mark] = marks
        notes.append(
            f"Read {text!r} in {column.name!r} as {fits[mark][row]}, since other columns use "
            f"{mark!r} as the decimal mark."
        )
        return fits[mark]
    raise UsageError(
        f"{text!r} in data row {row} of {column.name!r} is ambiguous: it could be {fits['.'][row]} "
        f"or {fits[','][row]}. Save the file with commas between the cells, decimal points and no "
        "thousands separators."
    )


def _note_words_for_missing(missing: "pd.Series[Any]", notes: list[str]) -> None:
    if len(words := missing[missing != ""]):
        notes.append(
            f"Read {len(words)} cell(s) of {words.name!r} as missing, from {words.iloc[0]!r} in "
            f"data row {words.index[0]}."
        )


def _booleans_or_text(column: "pd.Series[Any]", notes: list[str]) -> "pd.Series[Any]":
    counts = column.value_counts().drop(list(MISSING), errors="ignore")
    if all(word.lower() in ("true", "false") for word in counts.index):
        return column.map({word: word.lower() == "true" for word in counts.index})
    numeric = np.array([is_number(word) for word in counts.index])
    if counts[numeric].sum() > counts[~numeric].sum():
        if np.count_nonzero(~numeric) <= MOST_STRAYS:
            raise _not_numbers(column)
        word = counts.index[~numeric][0]
        notes.append(f"{column.name!r} mixes numbers with words such as {word!r}, so it is text.")
    return _text(column)


def _text(column: "pd.Series[Any]") -> "pd.Series[Any]":
    return column.where(column != "").infer_objects()


def _not_numbers(column: "pd.Series[Any]") -> UsageError:
    given = column[~column.isin(MISSING)].sort_index()
    if len(words := given[~given.map(is_number)]):
        return UsageError(
            f"{column.name!r} should hold numbers, but data row {words.index[0]} has the text "
            f"{words.iloc[0][:80]!r}. Write a plain number there, or leave the cell empty."
        )
    point, comma = (given[given.map(_NUMBER[mark].fullmatch).isna()] for mark in ",.")
    return UsageError(
        f"{column.name!r} mixes decimal marks: data row {point.index[0]} has {point.iloc[0]!r} and "
        f"data row {comma.index[0]} has {comma.iloc[0]!r}. Use one of them throughout."
    )
