"""Calls into code that may do anything, and turns what comes back into plain arrays."""

import reprlib
import traceback
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from types import TracebackType
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from harness.errors import HarnessError, SubjectError

Rows = NDArray[np.intp]
Doing = tuple[str, Any]  # who was called, and on what

_PYTHONS_FOLDER = str(Path(traceback.__file__).parent)
_OUR_FOLDER = str(Path(__file__).parents[1])


class Splits(tuple[tuple[Rows, Rows], ...]):
    """A splitter's (train, test) pairs of row numbers."""


class NoAnswer(Exception):
    """What the code returned cannot be read as the role's answer."""


class watch:
    """Marks a stretch of foreign code, so that a hang or a crash in it can be attributed."""

    # The worker sets this to a function that tells its parent. Its second argument says whether
    # the call was made from within another, as a backtest calls a forecast.
    listener: ClassVar[Callable[[Doing | None, bool], None] | None] = None
    _depth: ClassVar[int] = 0

    def __init__(self, who: str, inputs: Any) -> None:
        self.doing = (who, inputs)

    def __enter__(self) -> None:
        self.announce(self.doing)
        watch._depth += 1

    def __exit__(self, kind: object, error: BaseException | None, _: TracebackType | None) -> None:
        watch._depth -= 1
        self.announce(None)

    @staticmethod
    def announce(doing: Doing | None) -> None:
        if watch.listener:
            watch.listener(doing, watch._depth > 0)


class guard(watch):
    """As `watch`, and whatever the role's code raises becomes a SubjectError."""

    def __exit__(self, kind: object, error: BaseException | None, _: TracebackType | None) -> None:
        super().__exit__(kind, error, _)
        # A worker never gets the terminal's Ctrl-C, so there it can only be the subject's doing.
        is_ctrl_c = isinstance(error, KeyboardInterrupt) and watch.listener is None
        if error is None or isinstance(error, HarnessError) or is_ctrl_c:
            return
        role = self.doing[0]
        if isinstance(error, NoAnswer):
            raise SubjectError(role, f"returned {error}", raised=False) from None
        refusal = isinstance(error, Exception)  # sys.exit() is no way to refuse an input
        raise SubjectError(role, f"raised {describe_exception(error)}", raised=refusal) from None


def describe_exception(error: BaseException) -> str:
    said = traceback.format_exception_only(error)
    text = next((line for line in said if not line.startswith(" ")), said[-1]).strip()[:1000]
    frames = traceback.extract_tb(error.__traceback__, limit=200)
    places = [(frame.filename, frame.lineno) for frame in frames]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
    theirs = [
        place for place in places if not place[0].startswith(("<", _OUR_FOLDER, _PYTHONS_FOLDER))
    ]
    own = [place for place in theirs if "site-packages" not in place[0]]
    if not own:
        return text
    file, line = own[-1]
    return f"{text} ({Path(file).name}:{line})"


def as_numbers(value: Any) -> NDArray[np.float64]:
    """A copy in float64. None, text and complex numbers are no answer."""
    if isinstance(value, np.ma.MaskedArray):
        value = np.ma.filled(value.astype(float), np.nan)
    try:
        array = np.asarray(value)
        is_missing = array.dtype == object and any(
            item is None or isinstance(item, str) for item in array.flat
        )
        if array.dtype.kind in "fiubO" and not is_missing:
            return array.astype(np.float64)
    except (TypeError, ValueError, OverflowError):
        pass
    raise NoAnswer(f"{reprlib.repr(value)}, where numbers were expected")


def as_splits(value: Any, rows: int) -> Splits:
    most = 2 * rows + 100
    if isinstance(value, str) or not hasattr(value, "__iter__"):
        raise NoAnswer(f"{reprlib.repr(value)}, where (train, test) pairs were expected")
    # All are collected before any is copied, as a caller's list(...) would.
    pairs = list(islice(value, most + 1))
    if len(pairs) > most:
        raise NoAnswer(f"more than {most} splits of {rows} rows")
    for pair in pairs:
        if not hasattr(pair, "__len__") or len(pair) != 2:
            raise NoAnswer(f"{reprlib.repr(pair)}, where a (train, test) pair was expected")
    return Splits((_as_rows(train, rows), _as_rows(test, rows)) for train, test in pairs)


def _as_rows(value: Any, rows: int) -> Rows:
    array = np.asarray(value)
    if array.dtype == bool and array.shape == (rows,):
        return np.flatnonzero(array)
    if array.ndim != 1 or (array.size and array.dtype.kind not in "iu"):
        raise NoAnswer(f"{reprlib.repr(value)}, where a flat array of row numbers was expected")
    return array.astype(np.intp)
