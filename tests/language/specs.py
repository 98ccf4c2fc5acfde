"""Loads and runs a spec that is given as text, in this process."""

from textwrap import dedent

import pytest

from harness.binding.config import Config
from harness.binding.stage import INHOUSE, set_stage
from harness.checks.engine import run_spec
from harness.errors import FileMistakes
from harness.spec.loader import load_file

GOOD = """\
claim: The error is never negative.
given:
  y: normal(rows=10)
let:
  error: mse(y, y + 1)
always:
  - error >= 1e-9
"""


def load(folder, text):
    file = folder / "spec.yaml"
    file.write_bytes(text if isinstance(text, bytes) else dedent(text).encode())
    return load_file(file, "spec", Config())


def run(folder, text, cases=1):
    """The last result, since a file may list several roles."""
    for spec in load(folder, text):
        result = run_spec(spec, set_stage(Config(), INHOUSE, spec.roles), 0, range(cases))
    return result


def mistakes(folder, text):
    """(line, column, message) for each."""
    with pytest.raises(FileMistakes) as raised:
        load(folder, text)
    return [(m.place.line, m.place.column, m.message) for m in raised.value.mistakes]


def computing(expression, given="normal(rows=10)"):
    """A spec whose line 5 works out the expression."""
    return (
        f"claim: It can be worked out.\ngiven:\n  y: {given}\nlet:\n  value: {expression}\n"
        "always:\n  - mse([1, 2], [1, 3]) > 0\n"
    )
