"""What a function returned, as plain columns whose rows are matched to the input's."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from harness.errors import HarnessError
from harness.lookahead.alterations import Rows

Values = NDArray[Any]
KEEP_LABELS = "Keep the input's index, or its time column (and group column), in the output."


class NoAnswer(HarnessError):
    """The function raised, or returned nothing usable. The message completes "The function ..."."""


@dataclass(frozen=True)
class Matching:
    """How output rows find their input rows. Chosen once, on the whole table."""

    by: Literal["keys", "index", "position"]
    offset: int = 0  # by position: how many leading rows the function drops
    unsure: bool = False  # rows were dropped, and nothing shows which


@dataclass(frozen=True)
class Output:
    rows: Rows  # ascending rows of the whole table
    columns: dict[str, Values]
    dropped: int  # how many fewer rows came out than went in
    unmatched: int  # rows at times that the input lacks
    counted: bool  # whether only their positions place the rows


def as_frame(answer: object) -> pd.DataFrame:
    if isinstance(answer, pd.DataFrame | pd.Series):
        return pd.DataFrame(answer)
    if isinstance(answer, np.ndarray) and answer.ndim > 2:
        return pd.DataFrame(answer.reshape(len(answer), int(np.prod(answer.shape[1:]))))
    if isinstance(answer, np.ndarray | list | pd.Index | pd.api.extensions.ExtensionArray):
        with suppress(ValueError, TypeError):
            return pd.DataFrame(answer)
    raise NoAnswer(f"returned {type(answer).__name__}, not a DataFrame, Series or array of rows")


def column_names(answer: pd.DataFrame) -> list[str]:
    names: dict[str, None] = {}
    for label in answer.columns:
        name = str(label)
        while name in names:
            name += " (again)"
        names[name] = None
    return list(names)


def plain_values(column: "pd.Series[Any]") -> Values:
    """Numbers and booleans as floats, so that a type that depends on the data changes nothing."""
    if column.dtype.kind == "O":
        kind = pd.api.types.infer_dtype(column := column.astype(object))
        if kind == "mixed":  # cells that are arrays do not compare with ==
            return column.map(lambda v: str(v.tolist()) if hasattr(v, "shape") else v).to_numpy()
        if kind not in ("floating", "integer", "mixed-integer-float", "boolean"):
            return column.to_numpy()
    elif isinstance(column.dtype, pd.DatetimeTZDtype):
        return pd.DatetimeIndex(column).tz_convert(None).to_numpy()
    elif column.dtype.kind not in "biuf":
        return column.to_numpy()
    elif isinstance(column.dtype, np.dtype):
        return column.to_numpy(dtype=np.float64)
    return column.to_numpy(dtype=np.float64, na_value=np.nan)


def choose_matching(
    answer: pd.DataFrame, given: pd.DataFrame, keys: list[str], keeps_index: Callable[[], bool]
) -> Matching:
    """`keeps_index` costs a call, so it is asked only where the index may have been reset."""
    labels, keyed = _rows_by_index(answer, given, keys), _rows_by_keys(answer, given, keys)
    dropped = len(given) - len(answer)
    if keyed is not None and (dropped or keyed.min() >= 0):
        if labels is None or np.array_equal(labels, keyed) or not keeps_index():
            return Matching("keys")
        return Matching("index")
    if labels is not None and not np.array_equal(labels, np.arange(len(answer))):
        return Matching("index")
    if labels is not None and (not dropped or keeps_index()):
        return Matching("index")
    if not dropped and not _is_reordered(answer, given, keys[0]):
        return Matching("position")
    if labels is None or not dropped:
        raise NoAnswer(
            f"returned {len(answer)} rows that cannot be matched to the {len(given)} it was given. "
            + KEEP_LABELS.rstrip(".")
        )
    offset = _offset_of_copied_columns(answer, given)
    return Matching("position", offset or 0, unsure=offset is None)


def match(
    answer: pd.DataFrame, given: pd.DataFrame, rows: Rows, keys: list[str], matching: Matching
) -> Output:
    """`rows` says which rows of the whole table `given` holds."""
    found: Rows | None
    if matching.by == "position" or len(answer) == 0:
        found = np.arange(len(answer)) + matching.offset if len(answer) <= len(given) else None
    elif matching.by == "index":
        found = _rows_by_index(answer, given, keys)
    else:
        found = _rows_by_keys(answer, given, keys)
    if found is None:
        raise NoAnswer("returned rows that cannot be matched to those it was given")
    order = np.flatnonzero((found >= 0) & (found < len(given)))
    order = order[np.argsort(found[order], kind="stable")]
    pick = as_slice(order)
    columns = zip(column_names(answer), answer.items(), strict=True)
    return Output(
        rows[found[pick]],
        {name: plain_values(column)[pick] for name, (_, column) in columns},
        dropped=len(given) - len(answer),
        unmatched=len(answer) - len(order),
        counted=matching.by != "keys"
        and np.array_equal(found - matching.offset, np.arange(len(found))),
    )


def as_slice(positions: Rows) -> Rows | slice:
    """A run of positions as a slice, which picks without copying."""
    if len(positions) and (np.diff(positions) == 1).all():
        return slice(positions[0], positions[-1] + 1)
    return positions


def _rows_by_index(answer: pd.DataFrame, given: pd.DataFrame, keys: list[str]) -> Rows | None:
    labels = answer.index.get_level_values(-1)  # groupby puts the group in front
    if labels.dtype.kind not in "iu" or labels.name in keys or not labels.is_unique:
        return None
    return labels.to_numpy(np.intp) if labels.min() >= 0 and labels.max() < len(given) else None


def _rows_by_keys(answer: pd.DataFrame, given: pd.DataFrame, keys: list[str]) -> Rows | None:
    """The input row with each output row's time and group, or -1."""
    found = [_key(answer, key, is_time=key == keys[0]) for key in keys]
    theirs = [labels for labels in found if labels is not None]
    if len(theirs) < len(keys):
        return None
    ours = [pd.Index(given[key]) for key in keys]
    if ours[0].dtype.kind == "M" and theirs[0].dtype.kind == "O":
        # Left to itself, pandas would guess whether the day or the month comes first.
        with suppress(ValueError):
            theirs[0] = pd.to_datetime(theirs[0].astype(str), format="ISO8601", errors="coerce")
    if all(one.equals(other) for one, other in zip(ours, theirs, strict=True)):
        return np.arange(len(given))
    try:
        rows = pd.MultiIndex.from_arrays(ours).get_indexer(pd.MultiIndex.from_arrays(theirs))
    except (TypeError, ValueError):  # the function changed the type of a key
        return None
    matched = rows[rows >= 0]
    return rows if len(matched) and np.bincount(matched).max() == 1 else None


def _key(answer: pd.DataFrame, key: str, *, is_time: bool) -> "pd.Index[Any] | None":
    if list(answer.index.names).count(key) == 1:
        return answer.index.get_level_values(key)
    if key in list(answer.columns):
        labels: pd.Index[Any] = pd.Index(answer.iloc[:, list(answer.columns).index(key)])
        return labels
    return answer.index if is_time and isinstance(answer.index, pd.DatetimeIndex) else None


def _is_reordered(answer: pd.DataFrame, given: pd.DataFrame, time: str) -> bool:
    times = _key(answer, time, is_time=True)
    if times is None or times.dtype != given[time].dtype or times.is_monotonic_increasing:
        return False
    return times.sort_values().equals(pd.Index(given[time]))


def _offset_of_copied_columns(answer: pd.DataFrame, given: pd.DataFrame) -> int | None:
    """Where the output sits in the input, if it holds input columns beside new ones."""
    copied = [name for name in answer.columns if name in list(given.columns)]
    if len(copied) == answer.shape[1] or answer.columns.has_duplicates:
        return None
    if not (copied := [name for name in copied if answer[name].dtype == given[name].dtype]):
        return None
    ours, theirs = (
        pd.util.hash_pandas_object(frame[copied], index=False).to_numpy()
        for frame in (given, answer)
    )
    starts = np.flatnonzero(ours[: len(ours) - len(theirs) + 1] == theirs[0])
    fitting = [int(at) for at in starts if np.array_equal(ours[at : at + len(theirs)], theirs)]
    return fitting[0] if len(fitting) == 1 else None
