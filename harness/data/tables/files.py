"""From a file to named columns. DuckDB finds the separator and splits the cells."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import copyfile
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from harness.data.tables.numbers import is_number
from harness.errors import UsageError

HEADER_WITHIN = 100  # rows from the top

# Every line comes back as text: nothing is skipped, typed or taken for a comment. No cell equals
# the null string, so NULL marks only what a short row lacks.
_AS_TEXT = """header = false, all_varchar = true, null_padding = true, parallel = false,
    quote = '"', escape = '"', comment = '', nullstr = '\x01'"""


# Hidden while DuckDB looks for the separator, as it favours whichever gives the most columns.
_NO_SEPARATOR = re.compile(r'"[^"]*"|"|(?<=\d),(?=\d)')


def folded(name: object) -> str:
    return str(name).strip().casefold()


def read_parquet(path: Path) -> pd.DataFrame:
    with _duckdb("Parquet") as (database, copy):
        copyfile(path, copy)
        database.execute("SET TimeZone = 'UTC'")
        frame = database.execute("FROM read_parquet(?)", [str(copy)]).df()
    # As from a CSV file, whole numbers with gaps are floats.
    gapped = [name for name in frame if frame[name].dtype.kind in "iu" and frame[name].hasnans]
    return frame.astype(dict.fromkeys(gapped, float))


def read_cells(path: Path, time: str | None, notes: list[str]) -> tuple[pd.DataFrame, str]:
    """The text of each cell under its header, in rows counted from 1, and the separator."""
    grid, present, separator = _read_grid(path)
    filled = grid != ""
    kept = filled.any(axis=1)
    if not kept.all():
        grid, present, filled = grid[kept], present[kept], filled[kept]
    top = _header_row(grid[:HEADER_WITHIN], filled, time)
    if top:
        notes.append(f"Skipped {top} line(s) above the header, from {_line(grid[0], separator)}.")
    header, grid, present, filled = grid[top], grid[top + 1 :], present[top + 1 :], filled[top:]
    width = np.flatnonzero(filled[0])[-1] + 1
    ragged = ~present[:, width - 1] | filled[1:, width:].any(axis=1)
    if ragged.any():
        row = ragged.argmax()
        raise UsageError(
            f"data row {row + 1} has {present[row].sum()} cell(s) but the header has {width}: "
            f"{_line(grid[row], separator)}. Mend or delete the row, and put quotes around any "
            f"value that holds {separator!r}."
        )
    used = np.flatnonzero(filled.any(axis=0))
    names = [header[column] or f"Unnamed: {column}" for column in used]
    if repeated := [name for at, name in enumerate(names) if name in names[:at]]:
        raise UsageError(f"two columns are named {repeated[0]!r}. Rename one.")
    rows = pd.RangeIndex(1, len(grid) + 1)
    return pd.DataFrame(grid[:, used], index=rows, columns=names, dtype=object), separator


def _read_grid(path: Path) -> tuple[NDArray[Any], NDArray[np.bool_], str]:
    """Every line's cells, which of them the line really has, and the separator."""
    with _duckdb("CSV") as (database, copy):
        text = path.read_text(encoding="utf-8-sig")
        if not text.strip(",;\t\n "):
            raise UsageError("the file is empty. Export it again.")
        copy.write_text(_NO_SEPARATOR.sub("0", text[:100_000]), encoding="utf-8")
        sniff = f"SELECT Delimiter FROM sniff_csv(?, {_AS_TEXT})"
        [(separator,)] = database.execute(sniff, [str(copy)]).fetchall()
        copy.write_text(text, encoding="utf-8")
        read = f"SELECT trim(COLUMNS(*)) FROM read_csv(?, delim = ?, {_AS_TEXT})"
        columns = database.execute(read, [str(copy), separator]).fetchnumpy().values()
    grid = np.array([np.ma.filled(np.ma.asarray(column), "") for column in columns], dtype=object)
    present = ~np.array([np.ma.getmaskarray(np.ma.asarray(column)) for column in columns])
    return grid.T, present.T, separator


def _header_row(top: NDArray[Any], filled: NDArray[np.bool_], time: str | None) -> int:
    """The fullest row that names the time column, else the first that spans the data."""
    naming = [row for row, cells in enumerate(top) if time and folded(time) in map(folded, cells)]
    if naming:
        return max(naming, key=lambda row: filled[row].sum())
    usual = np.flatnonzero(filled.mean(axis=0) >= 0.5)
    needed = usual[1:] if len(usual) > 1 else usual  # pandas leaves its index column unnamed
    for row, cells in enumerate(top):
        if filled[row, needed].all():
            if all(map(is_number, cells[needed])):
                break
            return row
    raise UsageError("it has no header. Put a line above the data that names every column.")


def _line(cells: NDArray[Any], separator: str) -> str:
    return repr(separator.join(cells).rstrip(separator)[:80])


@contextmanager
def _duckdb(kind: str) -> Iterator[tuple[duckdb.DuckDBPyConnection, Path]]:
    """A connection, and where to copy the file: DuckDB would take its name as a pattern or URL."""
    offline: dict[str, Any] = {
        "autoinstall_known_extensions": False,
        "autoload_known_extensions": False,
    }
    try:
        with TemporaryDirectory() as folder, duckdb.connect(config=offline) as database:
            database.execute("SET enable_progress_bar = false")
            yield database, Path(folder, "table")
    except OSError as error:
        raise UsageError(f"cannot read the file: {error.strerror}. Check the path.") from None
    except UnicodeDecodeError:
        raise UsageError("it is not UTF-8 text. Save it as CSV UTF-8 or as Parquet.") from None
    except duckdb.Error as error:
        if "sniffing" in str(error):
            cause = "its lines do not split into cells. Look for a quote that is never closed"
        else:
            cause = " ".join(str(error).split("\n")[:3]).replace(folder, "")[:300]
        raise UsageError(f"it is not valid {kind}: {cause}. Mend it or export it again.") from None
