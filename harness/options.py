"""The options that the command line and the pytest plugin share."""

import math
import os
import secrets
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, get_args

from harness.errors import UsageError
from harness.report.files import FORMATS, clear_reports
from harness.result import Kind
from harness.spec import limits

KINDS = get_args(Kind)
_INPUT_SUFFIXES = (".yaml", ".yml", ".py", ".csv", ".tsv", ".parquet")


def _whole(text: str, least: int, most: int, or_else: str = "") -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 30 and least <= int(text) <= most):
        raise ArgumentTypeError(
            f"{text!r} must be a whole number from {least} to {most:,}{or_else}"
        )
    return int(text)


def seed(text: str) -> int:
    return secrets.randbelow(10**9) if text == "random" else _whole(text, 0, 2**64, ", or random")


def cases(text: str) -> int:
    return _whole(text, 1, limits.CASES)


def workers(text: str) -> int:
    return (os.cpu_count() or 1) if text == "auto" else max(1, _whole(text, 0, 256, ", or auto"))


def seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise ArgumentTypeError(f"{text!r} must be a number of seconds above 0")


def folder(text: str) -> Path | None:
    """An unset variable in a CI script means no folder, not the working one."""
    return Path(text) if text else None


def shard(text: str) -> tuple[int, int]:
    which, _, total = text.partition("/")
    count = _whole(total, 1, 10_000, ", as in 2/4")
    return _whole(which, 1, count), count


def cleared_reports(options: object) -> dict[str, Path]:
    """The reports that the options ask for, by format, with those of an earlier run removed."""
    named = {name: Path(path) for name in FORMATS if (path := getattr(options, name))}
    # `--html my_spec.yaml` takes --html for a switch. The spec must survive that.
    inputs = {name: path for name, path in named.items() if path.suffix.lower() in _INPUT_SUFFIXES}
    clear_reports({name: path for name, path in named.items() if name not in inputs})
    for name, path in inputs.items():
        raise UsageError(f"--{name} {path}: that looks like an input. Name a file for the report.")
    return named


def clear_reports_after_mistake(arguments: Sequence[str]) -> None:
    """A command line that was refused must not leave old reports to pass for its own."""
    lenient = ArgumentParser(add_help=False, allow_abbrev=False)
    for name in FORMATS:
        lenient.add_argument(f"--{name}", nargs="?")
    if "check" in arguments[:1]:
        with suppress(UsageError):
            cleared_reports(lenient.parse_known_args(arguments)[0])


RUN_OPTIONS: dict[str, dict[str, Any]] = {
    "subject": {
        "choices": ("inhouse", "scikit-learn", "statsmodels"),
        "help": "check this in place of the code that the config binds",
    },
    "seed": {"type": seed, "default": 0, "metavar": "N|random", "help": "default: 0"},
    "cases": {"type": cases, "metavar": "N", "help": "for each agreement or property spec"},
    "data": {"type": folder, "metavar": "DIR", "help": "the folder of real data sets"},
    "timeout": {
        "type": seconds,
        "metavar": "SECONDS",
        "help": "for each spec, imports aside; by default, 30 s for any one call",
    },
}
