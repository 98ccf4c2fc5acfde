"""A table with typed columns, in time order."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from harness.data.tables.files import folded, read_cells, read_parquet
from harness.data.tables.numbers import as_numbers, type_columns
from harness.data.tables.times import as_times
from harness.errors import UsageError, suggestion


@dataclass(frozen=True)
class Table:
    name: str  # the file, for messages
    frame: pd.DataFrame
    file_rows: NDArray[np.intp]  # where each row stood before sorting, counted from 1
    notes: tuple[str, ...] = ()

    def column(self, name: str) -> str:
        """The header that `name` means, whatever its letter case and outer spaces."""
        with _naming(self.name):
            return _header(self.frame, name)

    def numbers(self, name: str) -> NDArray[np.float64]:
        """A column as floats, with NaN where a value is missing."""
        column = self.frame[self.column(name)]
        with _naming(self.name):
            return as_numbers(column.set_axis(self.file_rows))


def read_table(
    path: Path, *, time: str | None = None, group: str | None = None, date_format: str | None = None
) -> Table:
    """Read a CSV, TSV or Parquet file. The `time` and `group` columns get the spelling given."""
    notes: list[str] = []
    with _naming(str(path)):
        if path.suffix.lower() in (".parquet", ".parq", ".pq"):
            frame = read_parquet(path)
        else:
            cells, separator = read_cells(path, time, notes)
            frame = type_columns(
                cells,
                separator,
                notes,
                time=None if time is None else _header(cells, time),
                group=None if group is None else _header(cells, group),
            )
        return _arrange(str(path), frame, time, group, date_format, notes)


def table_from_frame(
    frame: pd.DataFrame,
    *,
    time: str | None = None,
    group: str | None = None,
    date_format: str | None = None,
) -> Table:
    """The same for a frame in memory, which is left unchanged. Its index may hold the keys."""
    keys = {folded(key) for key in (time, group) if key} - set(map(folded, frame.columns))
    if keys & set(map(folded, frame.index.names)):
        frame = frame.reset_index()
    with _naming("the table"):
        return _arrange("the table", frame, time, group, date_format, [])


def _arrange(
    name: str,
    frame: pd.DataFrame,
    time: str | None,
    group: str | None,
    date_format: str | None,
    notes: list[str],
) -> Table:
    if frame.empty:
        raise UsageError("it has no rows of data. Export it again.")
    if frame.columns.has_duplicates:
        repeated = frame.columns[frame.columns.duplicated()][0]
        raise UsageError(f"two columns are named {repeated!r}. Rename one.")
    keys = [key for key in (time, group) if key is not None]
    spellings = {_header(frame, key): key for key in keys}
    if len(spellings) < len(keys):
        raise UsageError(f"`time` and `group` both name {time!r}. They must differ.")
    frame = frame.rename(columns=spellings).set_axis(pd.RangeIndex(1, len(frame) + 1))
    for key in keys:
        if (missing := frame[key].isna()).any():
            raise UsageError(
                f"{key!r} is missing in data row {missing.idxmax()}. Fill it in or delete the row."
            )
    if time is not None:
        frame[time] = as_times(frame[time], date_format, notes)
        _refuse_repeats(frame, time, group)
        if not frame[time].is_monotonic_increasing:
            frame = frame.sort_values(time, kind="stable")
            moved = np.count_nonzero(frame.index != np.arange(1, len(frame) + 1))
            notes.append(f"The rows were not in time order: sorting by {time!r} moved {moved}.")
    return Table(name, frame.reset_index(drop=True), frame.index.to_numpy(), tuple(notes))


def _refuse_repeats(frame: pd.DataFrame, time: str, group: str | None) -> None:
    keys = frame[[time] if group is None else [time, group]]
    if not (repeats := keys.duplicated()).any():
        return
    second = keys[repeats].iloc[0]
    first = (keys == second).all(axis=1).idxmax()
    if group is None:
        within, fix = "", "If the table holds several series, name their column in `group`; if not,"
    else:
        within, fix = f" within {group} {second[group]}", "A series has one row for each time, so"
    raise UsageError(
        f"the time {second[time]} is repeated{within}, in data rows {first} and {second.name} "
        f"of {time!r}. {fix} remove the duplicate."
    )


def _header(frame: pd.DataFrame, name: str) -> str:
    if name in frame.columns:
        return name
    matches = [header for header in frame.columns if folded(header) == folded(name)]
    if len(matches) > 1:
        raise UsageError(f"{name!r} could be any of the columns {matches}. Spell it exactly.")
    if not matches:
        raise UsageError(f"it has no column {name!r}.{suggestion(name, map(str, frame.columns))}")
    return matches[0]


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except UsageError as error:
        raise UsageError(f"{name}: {error}") from None
