"""Every error that the harness raises on purpose: misuse on one side, the subject on the other."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches


class HarnessError(Exception):
    """The base of all our errors."""


class UsageError(HarnessError):
    """A spec, config, data file or option is wrong. The command exits with 2."""


@dataclass(frozen=True)
class Place:
    """A stretch of one line of a file. Lines and columns count from 1."""

    path: str
    line: int = 1
    column: int = 1
    width: int = 1
    text: str = ""


@dataclass(frozen=True)
class Mistake:
    place: Place
    message: str

    def __str__(self) -> str:
        place = self.place
        heading = f"{place.path}:{place.line}:{place.column}: {self.message}"
        start = max(0, place.column - 80)
        excerpt = place.text[start : start + 160].expandtabs(1).rstrip()
        if not excerpt:
            return heading
        indent = place.column - 1 - start
        carets = "^" * max(1, min(place.width, len(excerpt) - indent))
        return f"{heading}\n    {excerpt}\n    {' ' * indent}{carets}"


class FileMistakes(UsageError):
    """All that is wrong with some spec or config files, each mistake with its place."""

    def __init__(self, mistakes: Iterable[Mistake]) -> None:
        self.mistakes = sorted(
            set(mistakes), key=lambda m: (m.place.path, m.place.line, m.place.column, m.message)
        )
        super().__init__(self.mistakes)

    def __str__(self) -> str:
        return "\n".join(map(str, self.mistakes))


class SubjectError(HarnessError):
    """The code under test raised, or returned something that is no answer."""

    def __init__(self, role: str, problem: str, *, raised: bool) -> None:
        super().__init__(f"{role} {problem}")
        self.role = role
        self.problem = problem
        self.raised = raised


class NotChecked(HarnessError):
    """A spec needs something that is not there: an optional parameter, or a data folder."""


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence to append to "unknown name", or nothing when no name is near."""
    by_case = {name.lower(): name for name in known}
    near = get_close_matches(word.lower()[:100], by_case, n=1)
    if near:
        return f" Did you mean {by_case[near[0]]!r}?"
    return f" Choose from {', '.join(by_case.values())}." if 0 < len(by_case) <= 16 else ""
