"""The words for one result, the same in every format."""

import glob
import json
from collections.abc import Iterable, Sequence
from textwrap import indent, shorten

from harness.report.escape import one_line, visible
from harness.result import Result

# A passing cell is quiet and a failing one loud, so that a table reads without colour.
MARKS = {
    "pass": "ok",
    "fail": "FAIL",
    "error": "ERROR",
    "undecided": "UNDECIDED",
    "waived": "waived",
    "skipped": "skipped",
}


def describe(result: Result) -> str:
    """One result as plain text: where it is, what it claims, what happened, how to repeat it."""
    again = f"Again: {result.replay}" if result.failed and result.replay else ""
    body = "\n\n".join(filter(None, [result.claim.strip(), result.message, again]))
    return _under_headline(result, body)


def describe_briefly(result: Result) -> str:
    """Like `describe`, without the claim, the remarks and the blank lines."""
    again = result.replay and f"Again: {result.replay}"
    parts = [result.reason, str(result.counterexample or ""), result.diagnosis, again]
    body = "\n".join(filter(None, "\n".join(parts).split("\n")))
    return _under_headline(result, body)


def location(result: Result) -> str:
    return f"{result.path}:{result.line}"


def gist(result: Result, width: int = 200) -> str:
    """Why a result did not pass, in one short line."""
    why = result.reason or result.diagnosis or result.claim or result.verdict
    return shorten(one_line(why), width, placeholder=" ...")


def waiver_yaml(results: Iterable[Result]) -> str:
    # A JSON string is a YAML string too, and the key is a pattern.
    keys = (json.dumps(glob.escape(result.id), ensure_ascii=False) for result in results)
    return "\n".join(["waive:", *(f"  {key}: <your reason>" for key in keys)])


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def some_of(names: Sequence[str], limit: int = 3) -> str:
    if len(names) <= limit + 1:
        return ", ".join(names)
    return f"{', '.join(names[:limit])} and {len(names) - limit} more"


def _under_headline(result: Result, body: str) -> str:
    place = f"  ({location(result)})" if result.path else ""
    headline = one_line(f"{result.verdict.upper()} {result.id}{place}")
    return f"{headline}\n{indent(visible(body), '  ')}".rstrip()
