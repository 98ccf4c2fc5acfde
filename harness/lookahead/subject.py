"""Calling the user's function, each time on a fresh copy of a table."""

import re
import traceback
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from harness.lookahead.outputs import NoAnswer, as_frame


class Subject:
    def __init__(
        self, function: Callable[[pd.DataFrame], object], doing: Callable[[str], None]
    ) -> None:
        self.function, self.doing = function, doing
        self.spellings: dict[str, str] = {}  # a column of the table -> the function's name for it
        self.rows_given = 0
        self.calls = 0

    def __call__(self, frame: pd.DataFrame, description: str) -> pd.DataFrame:
        given = frame.copy()
        if self.spellings:
            given = given.rename(columns=self.spellings)
        self.rows_given += len(frame)
        self.calls += 1
        self.doing(description)
        try:
            # Altered values provoke warnings that say nothing about the user's data.
            with warnings.catch_warnings(action="ignore"):
                answer = self.function(given)
        except (Exception, SystemExit) as error:
            raise NoAnswer(f"raised {_describe(error)}") from error
        if answer is None:
            if given.equals(frame.rename(columns=self.spellings)):
                raise NoAnswer("returned None and did not edit the table")
            answer = given
        result = as_frame(answer)
        if self.spellings:
            back: dict[Any, Any] = {theirs: ours for ours, theirs in self.spellings.items()}
            result = result.rename(columns=back)
            result = result.rename_axis([back.get(name, name) for name in result.index.names])
        return result

    def first_answer(self, frame: pd.DataFrame, description: str) -> pd.DataFrame:
        """Call the function, respelling each column that it asks for in another letter case."""
        while True:
            try:
                return self(frame, description)
            except NoAnswer as problem:
                unspelled = [name for name in frame.columns if name not in self.spellings]
                if not (wanted := _wanted_spellings(problem.__cause__, unspelled)):
                    raise
                self.spellings |= wanted

    def keeps_index(self, frame: pd.DataFrame, index: "pd.Index[Any]", description: str) -> bool:
        """Whether an output labelled 0, 1, ... carries the input's labels or fresh ones."""
        try:
            shifted = frame.set_axis(frame.index + 1)
            answer = self(shifted, f"{description} with its index counted from 1")
        except NoAnswer:
            return False
        return np.array_equal(answer.index.get_level_values(-1), index.get_level_values(-1) + 1)


def _wanted_spellings(error: BaseException | None, columns: list[str]) -> dict[str, str]:
    if not isinstance(error, KeyError | AttributeError | NameError):
        return {}
    wanted = {}
    for column in columns:
        name = re.escape(str(column).strip())
        found = re.search(rf"(?:'|not found: )({name})'", str(error), re.IGNORECASE)
        if found and found[1] not in columns:
            wanted[column] = found[1]
    return wanted


def _describe(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [frame for frame in frames if "site-packages" not in frame.filename]
    own = [frame for frame in own if not frame.filename.endswith((".pxi", ".pyx"))]
    where = f" ({own[-1].filename}:{own[-1].lineno})" if own else ""
    return f"{traceback.format_exception_only(error)[0].strip()[:500]}{where}"
